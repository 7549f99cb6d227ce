// Phong and Blinn-Phong shading light every pixel, so a vertex only hands on where it is and which way it faces.

varying vec3 vPosition;
varying vec3 vNormal;

void main()
{
    placeVertex();
    vPosition = aPosition;
    vNormal = aNormal;
}
