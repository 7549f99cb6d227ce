// The spotlight's cone, tested at each pixel.
//
// The textbook compares cosines, but cos 2 degrees is 0.9994, and the half floats of a Mali-400 cannot tell
// that from 0.999. The squared tangent says the same with all its digits, and needs no square root.

uniform vec2 uEdge; // maps that tangent to 1 where the edge begins and 0 where it ends

varying float vFacing;
varying vec3 vInBeam;
#ifdef FALLOFF
varying vec3 vToLight;
#else
#define vToLight vec3(0.0)
#endif

void main()
{
    vec2 offAxis = vInBeam.xy / vInBeam.z;
    float tangent2 = dot(offAxis, offAxis);
    float inside = smoothstep(0.0, 1.0, uEdge.x - uEdge.y * tangent2);
    vec3 color = surface() * (vFacing * (uAmbient + uDiffuse * inside * falloff(vToLight)));
#ifdef OUTLINE
    color = mix(color, vec3(0.45, 0.85, 1.0), clamp(2.5 - 60.0 * abs(tangent2 - 1.0), 0.0, 1.0));
#endif
    gl_FragColor = vec4(color, 1.0);
}
