// Keeps a solid from exploding when its tetrahedra turn inside out.
//
// `ApplyVolumeConstraints` takes the error of a cell from the absolute value of its volume, and the
// gradient from the signed one. A cell that is inverted by more than its rest volume is so pushed
// further the wrong way in every iteration. A step that begins or ends with a crushed cell is
// therefore repeated here with the signed volume. The rest of each iteration is still Jolt's.
//
// With corners x0 to x3 and edges e_i = x_i - x0, the constraint is C = e1 · (e2 × e3) - 6 V_rest.
// Its gradients are g1 = e2 × e3, g2 = e3 × e1, g3 = e1 × e2 and g0 = -(g1 + g2 + g3). In an iteration
// of h seconds, XPBD moves each corner of inverse mass w_i by -w_i g_i C / (Σ w_j |g_j|² + α / h²),
// where α is the compliance.
//
// Fails without it: `soft_body/shaken`.
#include "../soft_listener.h"

#include "../expose.h"

#include <Jolt/Physics/SoftBody/SoftBodyUpdateContext.h>

#include <algorithm>

using namespace anyphys;

namespace {

ANYPHYS_EXPOSE(Integrate, SoftBodyMotionProperties::StartNextIteration);
ANYPHYS_EXPOSE(SolveBends, SoftBodyMotionProperties::ApplyDihedralBendConstraints);
ANYPHYS_EXPOSE(SolveEdges, SoftBodyMotionProperties::ApplyEdgeConstraints);
ANYPHYS_EXPOSE(Collide, SoftBodyMotionProperties::ApplyCollisionConstraintsAndUpdateVelocities);

using Cell = SoftBodySharedSettings::Volume;

// A cell that is off its rest volume by more than this share may be inverted within a step.
constexpr float cCrushed = 0.5f;

// True for a volume that is NaN too. `vertices` are those of a body or of its settings.
template <class Vertices> bool has_crushed_cell(const Array<Cell> &cells, const Vertices &vertices) {
    return std::any_of(cells.begin(), cells.end(), [&](const Cell &cell) {
        const auto corner = [&](int index) { return Vec3(vertices[cell.mVertex[index]].mPosition); };
        const float volume =
            (corner(1) - corner(0)).Dot((corner(2) - corner(0)).Cross(corner(3) - corner(0)));
        return !(abs(volume - cell.mSixRestVolume) <= cCrushed * cell.mSixRestVolume);
    });
}

void solve_cell(const Cell &cell, Array<SoftBodyVertex> &vertices, float dt) {
    SoftBodyVertex *corners[4];
    Vec3 edges[4], gradients[4];
    for (int index = 0; index < 4; ++index) {
        corners[index] = &vertices[cell.mVertex[index]];
        edges[index] = corners[index]->mPosition - corners[0]->mPosition;
    }
    for (int index = 1; index < 4; ++index)
        gradients[index] = edges[index % 3 + 1].Cross(edges[(index + 1) % 3 + 1]);
    gradients[0] = -(gradients[1] + gradients[2] + gradients[3]);

    float mobility = cell.mCompliance / Square(dt);
    for (int index = 0; index < 4; ++index)
        mobility += corners[index]->mInvMass * gradients[index].LengthSq();
    if (!(mobility > 1.0e-12f))
        return;
    const float multiplier = (cell.mSixRestVolume - edges[1].Dot(gradients[1])) / mobility;
    for (int index = 0; index < 4; ++index)
        corners[index]->mPosition += gradients[index] * (corners[index]->mInvMass * multiplier);
}

} // namespace

// Each body has settings of its own, whose vertices Jolt reads only when it creates the body.
void anyphys::remember_soft_start(SoftBodyMotionProperties &motion) {
    auto &settings = const_cast<SoftBodySharedSettings &>(*motion.GetSettings());
    if (settings.mVolumeConstraints.empty())
        return;
    for (uint index = 0; index < settings.mVertices.size(); ++index) {
        settings.mVertices[index].mPosition = store(motion.GetVertex(index).mPosition);
        settings.mVertices[index].mVelocity = store(motion.GetVertex(index).mVelocity);
    }
    motion.RequestContactCallback();
}

void SoftListener::OnSoftBodyContactAdded(const Body &soft, const SoftBodyManifold &) {
    SoftBodyMotionProperties &motion = soft_motion_of(soft);
    const SoftBodySharedSettings &settings = *motion.GetSettings();
    const Array<Cell> &cells = settings.mVolumeConstraints;
    Array<SoftBodyVertex> &vertices = motion.GetVertices();
    if (!has_crushed_cell(cells, settings.mVertices) && !has_crushed_cell(cells, vertices))
        return;

    // The planes that the vertices collide with were found at their starts, and still hold.
    for (size_t index = 0; index < vertices.size(); ++index) {
        vertices[index].mPosition = load(settings.mVertices[index].mPosition);
        vertices[index].mVelocity = load(settings.mVertices[index].mVelocity);
    }
    reset_soft_obstacles(motion);

    SoftBodyUpdateContext context;
    motion.InitializeUpdateContext(mDeltaTime, const_cast<Body &>(soft), mSystem, context);
    for (uint32 iteration = 0; iteration < motion.GetNumIterations(); ++iteration) {
        (motion.*member(Integrate()))(context);
        for (const Cell &cell : cells)
            solve_cell(cell, vertices, context.mSubStepDeltaTime);
        (motion.*member(SolveBends()))(context, 0, uint(settings.mDihedralBendConstraints.size()));
        (motion.*member(SolveEdges()))(context, 0, uint(settings.mEdgeConstraints.size()));
        (motion.*member(Collide()))(context);
    }
}
