// Toon shading: N.L in a few flat bands, and a line of ink where the surface turns away from the eye.

#include "lighting.glsl"
#include "surface.glsl"

uniform float uBands;
uniform float uOutline;
uniform vec3 uShade; // the color of the darkest band

void main()
{
    vec3 N = normalize(vNormal);
    vec3 L = normalize(uLights[0].position - vPosition);
    vec3 V = normalize(uEye - vPosition);

    float light = lambert(N, L) * shadow(uShadowMaps[0], vShadow[0]);
    float band = min(floor(light * uBands) / (uBands - 1.0), 1.0);
    vec3 paint = mix(uShade, surfaceColor(), 0.3 + 0.7 * band);
    float paper = smoothstep(-0.02, 0.02, dot(N, V) - uOutline);
    gl_FragColor = vec4(paint * paper, 1.0);
}
