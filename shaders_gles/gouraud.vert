// Gouraud shading lights the vertices, and the GPU blends the result across each triangle.
//
// Flat shading is the same, with one vertex speaking for the whole triangle. On GLES 3, FLAT is the `flat`
// qualifier. GLES 2 has none, so there all three corners carry the last one's position and normal.

#ifdef SHARED_CORNER
attribute vec3 aLitPosition;
#else
#define aLitPosition aPosition
#endif

FLAT varying float vBrightness;

void main()
{
    placeVertex();
    vBrightness = phong(aLitPosition, aNormal, 1.0);
}
