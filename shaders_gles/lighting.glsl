// The lighting formulas, each once. This file goes in front of every built-in shader.
//
// Light is worked out in the mesh's own coordinates: the CPU moves the eye and the light there once a
// frame, which spares every vertex two matrix products.

uniform vec3 uEye;
uniform vec3 uLight;
uniform vec3 uColor; // the surface's color times the light's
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

float highlight(float cosine)
{
    float x = max(cosine, 0.0);
#ifdef SQUARINGS // the shininess is 2 to this power
    for (int i = 0; i < SQUARINGS; i++)
        x *= x;
    return uSpecular * x;
#else
    return uSpecular * pow(x, uShininess);
#endif
}

// Phong's brightness: ambient + diffuse (N.L) + specular (R.V)^shininess.
// `n` is 1 / length(normal): pass 1.0 for a unit normal and the compiler drops it.
float phong(vec3 position, vec3 normal, float n)
{
    vec3 toLight = uLight - position;
    vec3 toEye = uEye - position;
    float l = shrink(toLight);
    float NdotL = dot(normal, toLight) * n * l;

    // R = 2 (N.L) N - L, so R.V = 2 (N.L) (N.V) - L.V, and R itself is never needed.
    float RdotV = (2.0 * NdotL * dot(normal, toEye) * n - dot(toLight, toEye) * l) * shrink(toEye);
    return uAmbient + (uDiffuse * max(NdotL, 0.0) + highlight(RdotV)) * falloff(toLight);
}
