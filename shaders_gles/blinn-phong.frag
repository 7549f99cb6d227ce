// Blinn-Phong shading. The highlight is where the normal points halfway between the light and the eye,
// and it keeps the light's color.

uniform vec3 uLightColor;

varying vec3 vPosition;
varying vec3 vNormal;

void main()
{
    vec3 toLight = uLight - vPosition;
    vec3 toEye = uEye - vPosition;
    float n = shrink(vNormal);
    float l = shrink(toLight);
    float v = shrink(toEye);
    float NdotL = dot(vNormal, toLight) * n * l;

    // H = (L + V) / |L + V|, and for unit vectors |L + V|^2 = 2 + 2 L.V.
    float NdotV = dot(vNormal, toEye) * n * v;
    float NdotH = (NdotL + NdotV) * inversesqrt(2.0 + 2.0 * dot(toLight, toEye) * l * v);

    float reach = falloff(toLight);
    vec3 matte = surface() * (uAmbient + uDiffuse * max(NdotL, 0.0) * reach);
    gl_FragColor = vec4(matte + uLightColor * (highlight(NdotH) * reach), 1.0);
}
