// Stretches a stage that was drawn smaller to hold the refresh rate.

uniform sampler2D uTexture;

varying vec2 vUv;

void main()
{
    gl_FragColor = texture2D(uTexture, vUv);
}
