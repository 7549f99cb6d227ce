// Gouraud shading lights the vertices, and the GPU blends the result across each triangle.
//
// Flat shading is the same, with one vertex speaking for the whole triangle. On GLES 3, FLAT is the `flat`
// qualifier. GLES 2 has none, so there all three corners carry the last one's position and normal.

#ifdef SHARED_CORNER
attribute vec3 aLitPosition;
#endif

FLAT varying vec3 vLight;

void main()
{
    vec3 toEye = placeVertex();
#ifdef SHARED_CORNER
    toEye = uEye - aLitPosition;
#endif
    vLight = uColor * phong(toEye, aNormal, 1.0);
}
