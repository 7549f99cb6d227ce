// Flat and Gouraud shading: the light is already worked out.

FLAT varying vec3 vLight;

void main()
{
    gl_FragColor = vec4(surface(vLight), 1.0);
}
