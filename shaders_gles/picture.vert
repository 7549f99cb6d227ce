// A shader from Shadertoy or The Book of Shaders paints the whole stage. Its gl_FragCoord is vFinishPixel, which
// counts from the stage's own corner, however the screen is turned.

attribute vec2 aPosition;
attribute vec2 aUv;

uniform mat4 uModelViewProjection;
uniform vec2 uFinishSize;

varying vec2 vFinishPixel;
varying vec2 v_texcoord;

void main()
{
    gl_Position = uModelViewProjection * vec4(aPosition, 0.0, 1.0);
    vFinishPixel = aUv * uFinishSize;
    v_texcoord = aUv;
}
