// Flat and Gouraud shading: the light is already worked out.

FLAT varying float vBrightness;

void main()
{
    gl_FragColor = vec4(surface() * vBrightness, 1.0);
}
