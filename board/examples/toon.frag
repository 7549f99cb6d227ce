// Toon shading: N.L in a few flat bands, with a dark rim.
precision highp float;

uniform vec3 uEye;
uniform vec3 uLight;
uniform vec3 uColor;
uniform float uBands;

varying vec3 vPosition;
varying vec3 vNormal;

void main()
{
    vec3 N = normalize(vNormal);
    vec3 L = normalize(uLight - vPosition);
    vec3 V = normalize(uEye - vPosition);

    float band = ceil(max(dot(N, L), 0.0) * uBands) / uBands;
    float ink = step(0.25, dot(N, V));
    gl_FragColor = vec4(uColor * (0.25 + 0.75 * band) * (0.3 + 0.7 * ink), 1.0);
}
