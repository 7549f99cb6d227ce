// The spotlight's cone, tested at each pixel.
//
// The textbook compares cosines, but cos 2 degrees is 0.9994, and the half floats of a Mali-400 cannot tell
// that from 0.999. The squared tangent says the same with all its digits, and needs no square root.

uniform vec2 uEdge; // that tangent where the light ends, and 1 over it at the cone's own angle

varying float vFacing;
varying vec3 vInBeam;
#ifdef FALLOFF
varying vec3 vToLight;
#else
#define vToLight vec3(0.0)
#endif

void main()
{
    float tangent2 = dot(vInBeam.xy, vInBeam.xy) / (vInBeam.z * vInBeam.z);
    float inside = smoothstep(0.0, 1.0, uEdge.x - tangent2);
    vec3 color = surface(uColor) * (vFacing * (uAmbient + uDiffuse * inside * falloff(vToLight)));
#ifdef OUTLINE
    color = mix(color, vec3(0.45, 0.85, 1.0), clamp(2.5 - 60.0 * abs(tangent2 * uEdge.y - 1.0), 0.0, 1.0));
#endif
    gl_FragColor = vec4(color, 1.0);
}
