// A picture in its own colors, blended over the panel.

uniform sampler2D uTexture;

varying vec2 vUv;

void main()
{
    gl_FragColor = texture2D(uTexture, vUv);
}
