// The wireframe.

void main()
{
    placeVertex();
}
