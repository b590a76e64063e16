// A mimic joint or a tendon, as one row across the bodies of several joints.
#include "wrench.h"

#include <Jolt/Physics/Constraints/Constraint.h>
#include <Jolt/Physics/IslandBuilder.h>
#include <Jolt/Physics/LargeIslandSplitter.h>
#include <Jolt/Physics/StateRecorder.h>

using namespace anyphys;

namespace {

class Coupling final : public Constraint {
public:
    Coupling(const Term *first, uint32 count, float rest, const Gains *gains)
        : Constraint(Settings()), terms(first, first + count), speeds(count, 0.0f), rest(rest),
          rigid(gains == nullptr), spring(rigid ? Gains{} : *gains) {
        for (const Term &term : terms)
            for (Body *body : term.bodies)
                if (find(body) == nullptr)
                    members.push_back({body, {}, {}});
    }

    EConstraintSubType GetSubType() const override { return EConstraintSubType::User2; }
    Ref<ConstraintSettings> GetConstraintSettings() const override { return new Settings; }
    void NotifyShapeChanged(const BodyID &, Vec3Arg) override {}
#ifdef JPH_DEBUG_RENDERER
    void DrawConstraint(DebugRenderer *) const override {}
#endif

    bool IsActive() const override {
        for (const Member &member : members)
            if (member.body->IsDynamic() && member.body->IsActive())
                return true;
        return false;
    }

    void BuildIslands(uint32 index, IslandBuilder &islands, BodyManager &manager) override {
        const Body *last = nullptr;
        for (const Member &member : members) {
            const Body &body = *member.body;
            if (!body.IsDynamic())
                continue;
            if (!body.IsActive())
                manager.ActivateBodies(&body.GetID(), 1);
            if (last != nullptr)
                islands.LinkBodies(last->GetIndexInActiveBodiesInternal(),
                                   body.GetIndexInActiveBodiesInternal());
            last = &body;
        }
        islands.LinkConstraint(index, last->GetIndexInActiveBodiesInternal());
    }

    // Jolt's parallel splits know only constraints of two bodies.
    uint BuildIslandSplits(LargeIslandSplitter &splitter) const override {
        uint split = 0;
        for (const Member &member : members)
            if (member.body->IsDynamic())
                split = splitter.AssignToNonParallelSplit(member.body);
        return split;
    }

    void SetupVelocityConstraint(float dt) override {
        const float stretch = measure();
        unmeasured_time = dt;
        const float give = spring.damping + dt * spring.stiffness;
        if (!rigid && !(dt * give > FLT_MIN)) {
            mass = bias = softness = total = 0.0f;
            return;
        }
        softness = rigid ? 0.0f : 1.0f / (dt * give);
        bias = rigid ? 0.0f : stretch * (spring.stiffness / give);
        mass = inverse_mass > FLT_MIN ? 1.0f / (inverse_mass + softness) : 0.0f;
    }

    void ResetWarmStart() override { total = 0.0f; }

    void WarmStartVelocityConstraint(float ratio) override { push(total *= ratio); }

    bool SolveVelocityConstraint(float) override {
        float rate = 0.0f;
        for (const Member &member : members)
            rate += member.row.dot({member.body->GetLinearVelocity(), member.body->GetAngularVelocity()});
        const float impulse = -mass * (rate + bias + softness * total);
        total += impulse;
        push(impulse);
        read_speeds();
        return impulse != 0.0f;
    }

    bool SolvePositionConstraint(float, float baumgarte) override {
        if (!rigid)
            return false;
        // A row is true only for small steps.
        const float stretch = Clamp(measure(), -1.0f, 1.0f);
        if (stretch == 0.0f || !(inverse_mass > FLT_MIN))
            return false;
        for (const Member &member : members)
            displace(*member.body, member.response * (-baumgarte * stretch / inverse_mass));
        return true;
    }

    void SaveState(StateRecorder &stream) const override {
        stream.Write(total);
        stream.Write(unmeasured_time);
        for (const Term &term : terms)
            stream.Write(term.position);
        stream.WriteBytes(speeds.data(), speeds.size() * sizeof(float));
    }

    void RestoreState(StateRecorder &stream) override {
        stream.Read(total);
        stream.Read(unmeasured_time);
        for (Term &term : terms)
            stream.Read(term.position);
        stream.ReadBytes(speeds.data(), speeds.size() * sizeof(float));
    }

private:
    struct Settings final : ConstraintSettings {};

    struct Member {
        Body *body;
        Wrench row;
        Wrench response;
    };

    Member *find(const Body *body) {
        for (Member &member : members)
            if (member.body == body)
                return &member;
        return nullptr;
    }

    // Velocities may be read only while they are solved.
    void read_speeds() {
        for (size_t index = 0; index < terms.size(); ++index) {
            const Body &parent = *terms[index].bodies[0], &link = *terms[index].bodies[1];
            const Vec3 axis = (parent.GetRotation() * load(terms[index].frames[0].rotation)).RotateAxisX();
            speeds[index] = axis.Dot(link.GetAngularVelocity() - parent.GetAngularVelocity());
        }
    }

    // Brings the positions and the row up to date, and returns how far the sum is from rest.
    float measure() {
        for (Member &member : members)
            member.row = {};
        float sum = 0.0f;
        for (Term &term : terms) {
            const Body &parent = *term.bodies[0], &link = *term.bodies[1];
            const Quat frame = parent.GetRotation() * load(term.frames[0].rotation);
            const Vec3 axis = frame.RotateAxisX();
            const Vec3 anchor = link.GetWorldTransform() * load(term.frames[1].position);
            if (term.slides) {
                term.position = axis.Dot(anchor - parent.GetWorldTransform() * load(term.frames[0].position));
            } else {
                const Quat turn = frame.Conjugated() * link.GetRotation() * load(term.frames[1].rotation);
                const float angle = 2.0f * ATan2(turn.GetX(), turn.GetW());
                const float expected = term.position + speeds[&term - terms.data()] * unmeasured_time;
                term.position = angle + 2.0f * JPH_PI * std::round((expected - angle) / (2.0f * JPH_PI));
            }
            sum += term.weight * term.position;
            const Wrench row =
                (term.slides ? Wrench{axis, Vec3::sZero()} : swinging(link, anchor, axis)) * term.weight;
            Member &on_link = *find(&link), &on_parent = *find(&parent);
            on_link.row = on_link.row + row;
            on_parent.row = on_parent.row + recoil(row, link, parent);
        }
        unmeasured_time = inverse_mass = 0.0f;
        for (Member &member : members) {
            member.response = response_to(member.row, *member.body);
            inverse_mass += member.row.dot(member.response);
        }
        return sum - rest;
    }

    void push(float impulse) {
        for (const Member &member : members)
            if (member.body->IsDynamic()) {
                MotionProperties &motion = *member.body->GetMotionProperties();
                motion.AddLinearVelocityStep(impulse * member.response.linear);
                motion.AddAngularVelocityStep(impulse * member.response.angular);
            }
    }

    Array<Term> terms;
    // Of each term, about its axis (rad/s).
    Array<float> speeds;
    Array<Member> members;
    float rest;
    bool rigid;
    Gains spring;
    // How long the bodies have moved since `terms` were measured, which tells a hinge's turns.
    float unmeasured_time = 0.0f;
    float inverse_mass = 0.0f, mass = 0.0f, bias = 0.0f, softness = 0.0f, total = 0.0f;
};

} // namespace

namespace anyphys {
extern "C" {

// A null `spring` is rigid. The system holds the only reference.
void *anyphys_jolt_create_coupling(JPH_PhysicsSystem *system, uint32 slot, const Term *terms, uint32 count,
                                   float rest, const Gains *spring) {
    Coupling *coupling = new Coupling(terms, count, rest, spring);
    coupling->SetConstraintPriority(slot);
    system->physicsSystem->AddConstraint(coupling);
    return coupling;
}

void anyphys_jolt_destroy_coupling(JPH_PhysicsSystem *system, void *handle) {
    auto *coupling = static_cast<Coupling *>(handle);
    system->physicsSystem->RemoveConstraint(coupling);
}

} // extern "C"
} // namespace anyphys
