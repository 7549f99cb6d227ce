// Cook and Torrance, "A Reflectance Model for Computer Graphics", 1982: a surface is a field of tiny mirrors, and
// its highlight is the light from those that happen to face along H.

#include "lighting.glsl"
#include "surface.glsl"

uniform float uRoughness;
uniform float uMetal;

// Beckmann, 1963: how many of the mirrors face that way. It lacks a factor of 1/pi, as diffuse() does.
float facing(float NH)
{
    float spread = uRoughness * uRoughness * NH * NH;
    return exp((NH * NH - 1.0) / spread) / (spread * NH * NH);
}

// Torrance and Sparrow, 1967: the share of them that no neighbor hides from the lamp or the eye.
float unhidden(float NH, float NV, float NL, float VH)
{
    return min(1.0, 2.0 * NH * min(NV, NL) / VH);
}

// Schlick, 1994, after Fresnel: how much each reflects. At a glancing angle anything is a perfect mirror.
vec3 fresnel(float VH)
{
    vec3 headOn = mix(vec3(0.04), uColor, uMetal);
    return mix(headOn, vec3(1.0), pow(1.001 - VH, 5.0));
}

void main()
{
    vec3 N = normalize(vNormal);
    vec3 L = normalize(uLights[0].position - vPosition);
    vec3 V = normalize(uEye - vPosition);
    vec3 H = normalize(L + V);
    float NL = lambert(N, L), NV = max(dot(N, V), 0.01);
    float NH = max(dot(N, H), 0.1), VH = max(dot(V, H), 0.01);

    vec3 shine = fresnel(VH) * (facing(NH) * unhidden(NH, NV, NL, VH) / (4.0 * NV));
    vec3 matte = uColor * ((1.0 - uMetal) * diffuse(N, L));
    gl_FragColor = vec4(uColor * ambient() + (matte + shine) * shadow(uShadowMaps[0], vShadow[0]), 1.0);
}
