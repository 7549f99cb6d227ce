// A graph of brightness. The texture's rows are the object itself, drawn one pixel high by the real shaders,
// so the graph cannot disagree with the picture and nothing is read back to the CPU.

uniform sampler2D uTexture;
uniform vec4 uPen; // half the line's width and height, the pixels to a unit of height, and the texture's row

varying vec2 vUv;
varying vec4 vColor;

float brightness(float x)
{
    return dot(texture2D(uTexture, vec2(x, uPen.w)).rgb, vec3(0.3, 0.59, 0.11));
}

void main()
{
    float left = brightness(vUv.x - uPen.x);
    float right = brightness(vUv.x + uPen.x);
    float above = vUv.y - max(left, right);
    float below = min(left, right) - vUv.y;
    float line = clamp((uPen.y - max(above, below)) * uPen.z + 0.5, 0.0, 1.0);
    gl_FragColor = vec4(vColor.rgb, max(line, 0.14 * step(above, 0.0)));
}
