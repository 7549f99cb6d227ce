#include "input/wire.h"

#include "base/log.h"

struct wire *wire_create(struct hub *hub, const struct binding *binding, const struct wire_driver *driver,
                         struct alarm *on_loss)
{
    struct wire *wire = g_new(struct wire, 1);
    *wire = (struct wire){hub, binding, driver, .on_loss = on_loss, .source.name = binding->name};
    lever_settle(&wire->lever, 0.5f, 0);
    return wire;
}

static void release(struct wire *wire)
{
    hub_forget(wire->hub, &wire->source);
    if (wire->claim)
        wire->driver->release(g_steal_pointer(&wire->claim));
    wire->ailment = NULL;
}

void wire_destroy(struct wire *wire)
{
    /* A released line may keep its last level. */
    wire_show_scene(wire, NULL);
    release(wire);
    g_free(wire->trouble);
    g_free(wire);
}

void wire_claim(struct wire *wire)
{
    if (wire_is_claimed(wire))
        return;
    g_autoptr(GError) error = NULL;
    wire->claim = wire->driver->claim(wire, &error);
    g_autofree char *message =
        wire->claim ? NULL : g_strdup_printf("waiting for %s: %s", wire->binding->name, error->message);
    say_once(&wire->trouble, message);
    if (wire->claim && wire->lit)
        wire->driver->light(wire->claim, true);
}

void wire_lose(struct wire *wire)
{
    release(wire);
    alarm_set(wire->on_loss, 0);
}

void wire_press(struct wire *wire, bool down)
{
    const char *name = binding_senses_presence(wire->binding) ? "the sensor" : "the button";
    if (down && hub_admits(wire->hub, &wire->source, name, (struct stir){.kind = STIR_PRESS}))
        hub_press(wire->hub, &wire->source, 0, &wire->binding->action);
    else
        hub_release(wire->hub, &wire->source, 0);
}

void wire_turn(struct wire *wire, int steps)
{
    hub_turn(wire->hub, &wire->source, "the encoder", wire->binding, steps);
}

bool wire_slide(struct wire *wire, float position)
{
    const bool sprung = wire->binding->spring == SPRING_YES;
    const struct lever_link link = {wire->hub, &wire->source, wire->binding,
                                    sprung ? "the stick" : "the knob", 0};
    return sprung ? lever_lean(&wire->lever, &link, position) : lever_slide(&wire->lever, &link, position);
}

void wire_show_scene(struct wire *wire, const char *name)
{
    const struct binding *binding = wire->binding;
    const bool lit =
        binding->control == CONTROL_LED && name && g_ascii_strcasecmp(name, binding->action.name) == 0;
    if (lit != wire->lit && wire->claim)
        wire->driver->light(wire->claim, lit);
    wire->lit = lit;
}

static const char *kind_of(const struct binding *binding)
{
    if (binding->control == CONTROL_ANALOG)
        return binding->spring == SPRING_YES ? "stick" : "potentiometer";
    if (binding->control == CONTROL_BUTTON)
        return binding_senses_presence(binding) ? "presence sensor" : "button";
    return binding->control == CONTROL_ENCODER ? "encoder" : "LED";
}

void wire_describe(const struct wire *wire, input_visitor visit, void *data)
{
    g_autofree char *faults = hub_describe_faults(wire->hub, &wire->source);
    visit(data, wire->binding->name, kind_of(wire->binding),
          wire->trouble ? wire->trouble
          : faults      ? faults
                        : wire->ailment);
}
