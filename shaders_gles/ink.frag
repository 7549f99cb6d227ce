// Text and marks: a color through a mask that Cairo drew.

uniform sampler2D uTexture;

varying vec2 vUv;
varying vec4 vColor;

void main()
{
    gl_FragColor = vec4(vColor.rgb, vColor.a * texture2D(uTexture, vUv).a);
}
