// Phong and Blinn-Phong shading light every pixel, so a vertex only hands on where it is and which way it faces.

varying vec3 vNormal;
#ifdef FINE_MESH // L and H hardly turn across a small triangle, so they can be blended like the normal
varying vec3 vL;
varying vec3 vH;
#else
varying vec3 vToEye;
#endif

void main()
{
    vec3 toEye = placeVertex();
    vNormal = aNormal;
#ifdef FINE_MESH
    vL = normalize(toEye + uEyeToLight);
    vH = vL + normalize(toEye);
#else
    vToEye = toEye;
#endif
}
