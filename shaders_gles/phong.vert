// Phong and Blinn-Phong shading light every pixel, so a vertex only hands on where it is and which way it faces.

varying vec3 vNormal;
#ifdef FINE_MESH
uniform vec3 uFront; // the way from the object's middle to the eye, of length 1
varying float vNdotL;
#else
varying vec3 vToEye;
#endif

void main()
{
    vec3 toEye = placeVertex();
#ifdef FINE_MESH
    // L and H hardly turn across a small triangle. So N.L can be blended, and N can be handed on as it
    // looks in the mirror that takes H to uFront. Then a pixel needs neither L nor H.
    vec3 L = normalize(toEye + uEyeToLight);
    vec3 mirror = normalize(L + normalize(toEye)) + uFront;
    vNormal = mirror * (dot(aNormal, mirror) / dot(uFront, mirror)) - aNormal;
    vNdotL = dot(aNormal, L);
#else
    vNormal = aNormal;
    vToEye = toEye;
#endif
}
