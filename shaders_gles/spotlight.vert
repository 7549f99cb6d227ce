// The spotlight: N.L at each vertex, and where the vertex lies in the beam.

// Into the lamp's coordinates: z runs along the beam, and x and y are scaled so that (x^2 + y^2) / z^2
// grows by 1 across the cone's soft edge.
uniform mat3 uToLamp;

varying float vFacing;
varying vec3 vInBeam;
#ifdef FALLOFF
varying vec3 vToLight;
#endif

void main()
{
    vec3 toLight = placeVertex() + uEyeToLight;
    vFacing = max(dot(aNormal, toLight) * shrink(toLight), 0.0);
    vInBeam = uToLamp * toLight;
#ifdef FALLOFF
    vToLight = toLight;
#endif
}
