// Blinn-Phong shading. The highlight is where the normal points halfway between the light and the eye,
// and it keeps the light's color.

uniform vec3 uLightColor;

varying vec3 vNormal;
#ifdef FINE_MESH
varying vec3 vL;
varying vec3 vH;
#else
varying vec3 vPosition;
#endif

void main()
{
    float n = shrink(vNormal);
#ifdef FINE_MESH
    float NdotL = dot(vNormal, vL) * n;
    float NdotH = dot(vNormal, vH) * n * shrink(vH);
    float reach = 1.0;
#else
    vec3 toLight = uLight - vPosition;
    vec3 toEye = uEye - vPosition;
    float l = shrink(toLight);
    float v = shrink(toEye);
    float NdotL = dot(vNormal, toLight) * n * l;

    // H = (L + V) / |L + V|, and for unit vectors |L + V|^2 = 2 + 2 L.V.
    float NdotV = dot(vNormal, toEye) * n * v;
    float NdotH = (NdotL + NdotV) * inversesqrt(2.0 + 2.0 * dot(toLight, toEye) * l * v);
    float reach = falloff(toLight);
#endif

    vec3 matte = surface() * (uAmbient + uDiffuse * max(NdotL, 0.0) * reach);
    gl_FragColor = vec4(matte + uLightColor * (highlight(NdotH) * reach), 1.0);
}
