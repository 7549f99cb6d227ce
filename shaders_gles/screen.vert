// Flat things, placed in pixels. They lie at the back, so the floor goes behind the object by the depth test.

attribute vec2 aPosition;
attribute vec2 aUv;
attribute vec4 aColor;
uniform mat4 uModelViewProjection;

varying vec2 vUv;
varying vec4 vColor;

void main()
{
    gl_Position = vec4((uModelViewProjection * vec4(aPosition, 0.0, 1.0)).xy, 0.999, 1.0);
    vUv = aUv;
    vColor = aColor;
}
