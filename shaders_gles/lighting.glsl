// The lighting formulas, each once. This file goes in front of every built-in shader.
//
// Light is worked out in the mesh's own coordinates: the CPU moves the eye and the light there once a
// frame, which spares every vertex two matrix products. A point is known by `toEye`, the way from it to the eye.

uniform vec3 uEyeToLight;
uniform float uAmbient;
uniform float uDiffuse;
uniform float uSpecular;
uniform float uShininess;
uniform float uAttenuation;

// The share of the light that is left after the distance to it. FALLOFF is set only when it is needed.
float falloff(vec3 toLight)
{
#ifdef FALLOFF
    return 1.0 / (1.0 + uAttenuation * dot(toLight, toLight));
#else
    return 1.0;
#endif
}

// 1 / length. Scaling a dot product by this is cheaper than normalizing the vectors that go into it.
float shrink(vec3 v)
{
    return inversesqrt(dot(v, v));
}

// specular * cosine^shininess, where the cosine is `product / sqrt(squaredLengths)`.
float highlight(float product, float squaredLengths)
{
#ifdef SLOW_ROOTS // a power is an exp2 of a log2 anyway, and there a root is only a halving
    return uSpecular * exp2(uShininess * (log2(max(product, 0.0)) - 0.5 * log2(squaredLengths)));
#else
    float cosine = max(product * inversesqrt(squaredLengths), 0.0);
#ifdef SQUARINGS // the shininess is 2 to this power
    for (int i = 0; i < SQUARINGS; i++)
        cosine *= cosine;
    return uSpecular * cosine;
#else
    return uSpecular * pow(cosine, uShininess);
#endif
#endif
}

// Phong's brightness: ambient + diffuse (N.L) + specular (R.V)^shininess.
// `n` is 1 / length(normal): pass 1.0 for a unit normal and the compiler drops it.
float phong(vec3 toEye, vec3 normal, float n)
{
    vec3 toLight = toEye + uEyeToLight;
    float l = shrink(toLight);
    float NdotL = dot(normal, toLight) * n * l;

    // R = 2 (N.L) N - L, so R.V = 2 (N.L) (N.V) - L.V, and R itself is never needed.
    float RdotToEye = 2.0 * NdotL * dot(normal, toEye) * n - dot(toLight, toEye) * l;
    return uAmbient + (uDiffuse * max(NdotL, 0.0) + highlight(RdotToEye, dot(toEye, toEye))) * falloff(toLight);
}
