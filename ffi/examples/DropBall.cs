// Drops a ball from C#. With Mono: mcs -unsafe DropBall.cs && LD_LIBRARY_PATH=PREFIX/lib mono DropBall.exe

using System;
using System.Globalization;
using System.Runtime.InteropServices;

// Ids and handles are one 64-bit number. A C `bool` is one byte, and `size_t` is `UIntPtr`.
struct Vec3 { public float X, Y, Z; }
struct Quat { public float X, Y, Z, W; }

struct MovedBody
{
    public ulong Body, UserData;
    public Vec3 Position;
    public Quat Rotation;
    public Vec3 LinearVelocity, AngularVelocity;
    public byte Sleeping;
}

unsafe struct Step
{
    public MovedBody* Moved;
    public UIntPtr MovedCount;
    public IntPtr Events;
    public UIntPtr EventCount;
    public uint Substeps, Bodies, SleepingBodies, Contacts;
    public byte ContactsDropped;
}

// A descriptor needs only the fields that the program sets, and the size that the header gives it.
[StructLayout(LayoutKind.Explicit, Size = 128)]
struct ColliderDesc
{
    [FieldOffset(8)] public ulong Shape;
}

[StructLayout(LayoutKind.Explicit, Size = 168)]
struct BodyDesc
{
    [FieldOffset(4)] public uint Kind;
    [FieldOffset(8)] public Vec3 Position;
}

static unsafe class DropBall
{
    const uint DefaultEngine = 0, Fixed = 0, Dynamic = 2;

    [DllImport("anyphys")] static extern IntPtr anyphys_last_error();
    [DllImport("anyphys")] static extern IntPtr anyphys_status_name(uint status);
    [DllImport("anyphys")] static extern uint anyphys_world_create(uint engine, IntPtr desc, out ulong world);
    [DllImport("anyphys")] static extern uint anyphys_world_destroy(ulong world);
    [DllImport("anyphys")] static extern uint anyphys_world_step(ulong world, float dt, Step* step);
    [DllImport("anyphys")] static extern uint anyphys_shape_create_plane(out ulong shape);
    [DllImport("anyphys")] static extern uint anyphys_shape_create_sphere(float radius, out ulong shape);
    [DllImport("anyphys")] static extern uint anyphys_shape_destroy(ulong shape);
    [DllImport("anyphys")] static extern uint anyphys_body_desc_init(BodyDesc* desc, UIntPtr size);
    [DllImport("anyphys")] static extern uint anyphys_collider_desc_init(ColliderDesc* desc, UIntPtr size);
    [DllImport("anyphys")] static extern uint anyphys_world_create_body(ulong world, BodyDesc* desc, out ulong body);
    [DllImport("anyphys")] static extern uint anyphys_world_create_collider(ulong world, ulong body, ColliderDesc* desc, out ulong collider);

    static void Check(uint status)
    {
        if (status == 0) return;
        string name = Marshal.PtrToStringAnsi(anyphys_status_name(status));
        throw new InvalidOperationException(name + ": " + Marshal.PtrToStringUTF8(anyphys_last_error()));
    }

    static void Add(ulong world, uint kind, float height, ulong shape)
    {
        BodyDesc body;
        ColliderDesc collider;
        Check(anyphys_body_desc_init(&body, (UIntPtr)sizeof(BodyDesc)));
        Check(anyphys_collider_desc_init(&collider, (UIntPtr)sizeof(ColliderDesc)));
        body.Kind = kind;
        body.Position.Y = height;
        collider.Shape = shape;
        Check(anyphys_world_create_body(world, &body, out ulong id));
        Check(anyphys_world_create_collider(world, id, &collider, out _));
        Check(anyphys_shape_destroy(shape));
    }

    static void Main()
    {
        Check(anyphys_world_create(DefaultEngine, IntPtr.Zero, out ulong world));
        Check(anyphys_shape_create_plane(out ulong plane));
        Check(anyphys_shape_create_sphere(0.5f, out ulong sphere));
        Add(world, Fixed, 0, plane);
        Add(world, Dynamic, 4, sphere);

        for (int frame = 0; frame < 600; frame++)
        {
            Step step;
            Check(anyphys_world_step(world, 1f / 60, &step));
            for (ulong i = 0; i < (ulong)step.MovedCount; i++)
            {
                if (step.Moved[i].Sleeping == 0) continue;
                string height = step.Moved[i].Position.Y.ToString("F2", CultureInfo.InvariantCulture);
                Console.WriteLine("the ball rests at " + height + " m");
            }
        }
        Check(anyphys_world_destroy(world));
    }
}
