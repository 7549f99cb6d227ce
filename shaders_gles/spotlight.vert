// The spotlight: N.L at each vertex, and where the vertex lies in the beam.

// Into the lamp's coordinates: z runs along the beam, and x and y are scaled so that the cone's edge
// is where x^2 + y^2 = z^2.
uniform mat4 uToLamp;

varying float vFacing;
varying vec3 vInBeam;
#ifdef FALLOFF
varying vec3 vToLight;
#endif

void main()
{
    placeVertex();
    vec3 toLight = uLight - aPosition;
    vFacing = max(dot(aNormal, toLight) * shrink(toLight), 0.0);
    vInBeam = (uToLamp * vec4(aPosition, 1.0)).xyz;
#ifdef FALLOFF
    vToLight = toLight;
#endif
}
