// Blinn-Phong shading. The highlight is where the normal points halfway between the light and the eye,
// and it keeps the light's color.

uniform vec3 uLightColor;

varying vec3 vNormal;
#ifdef FINE_MESH // see phong.vert
uniform vec3 uFront;
varying float vNdotL;
#else
varying vec3 vToEye;
#endif

void main()
{
    // No vector is normalized: each cosine is divided by both its lengths under one root.
    float nn = dot(vNormal, vNormal);
#ifdef FINE_MESH
    float NdotL = vNdotL * inversesqrt(nn);
    float reach = 1.0;
    float shine = highlight(dot(vNormal, uFront), nn);
#else
    vec3 toLight = vToEye + uEyeToLight;
    float vv = dot(vToEye, vToEye);
    float ll = dot(toLight, toLight);
    vec3 halfway = vToEye + toLight * (vv * inversesqrt(ll * vv)); // two equally long vectors
    float NdotL = dot(vNormal, toLight) * inversesqrt(nn * ll);
    float reach = falloff(toLight);
    float shine = highlight(dot(vNormal, halfway), nn * dot(halfway, halfway)) * reach;
#endif
    float matte = uAmbient + uDiffuse * max(NdotL, 0.0) * reach;
#ifdef UNTINTED // the light and the surface under the picture are both white
    gl_FragColor = vec4(surface(vec3(matte)) + shine, 1.0);
#else
    gl_FragColor = vec4(surface(uColor * matte) + uLightColor * shine, 1.0);
#endif
}
