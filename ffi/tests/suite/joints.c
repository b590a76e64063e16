// Joints, articulations and ragdolls.

#include "suite.h"

void test_joints(AnyphysWorld world) {
    AnyphysBodyId wheel = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(0, 2, 0), sphere(0.5f));
    OK(anyphys_body_set_mass(world, wheel, 10));
    AnyphysJointDesc desc = anyphys_joint_desc_default();
    desc.kind = ANYPHYS_JOINT_KIND_HINGE;
    desc.second = wheel;
    desc.axis = V(0, 0, 1);
    desc.freedom.has_motor = true;
    desc.freedom.motor.velocity = 2;
    desc.user_data = 9;
    AnyphysJointId joint;
    OK(anyphys_world_create_joint(world, &desc, &joint));
    run(world, 30);

    float speed, angle;
    AnyphysReaction reaction;
    OK(anyphys_joint_get_velocity(world, joint, &speed));
    OK(anyphys_joint_get_reaction(world, joint, &reaction));
    NEAR(speed, 2, 0.02);
    NEAR(reaction.force.y, 10 * GRAVITY, 2);

    AnyphysLimit limit = anyphys_limit_default();
    limit.max = 1.5f;
    OK(anyphys_joint_set_limit(world, joint, &limit));
    run(world, 40);
    OK(anyphys_joint_get_position(world, joint, &angle));
    NEAR(angle, 1.5, 0.02);
    OK(anyphys_joint_set_motor(world, joint, NULL));
    OK(anyphys_joint_get_desc(world, joint, &desc));
    EXPECT(desc.kind == ANYPHYS_JOINT_KIND_HINGE && desc.first.bits == 0 && desc.has_frames);
    EXPECT(desc.freedom.has_limit && desc.freedom.limit.max == 1.5f && !desc.freedom.has_motor);

    AnyphysStep step;
    OK(anyphys_joint_set_break_force(world, joint, 5 * GRAVITY));
    OK(anyphys_world_step(world, DT, &step));
    EXPECT(step.event_count > 0);
    const AnyphysEvent *last = &step.events[step.event_count - 1];
    EXPECT(last->kind == ANYPHYS_EVENT_KIND_JOINT_BROKE && last->data.joint_break.user_data == 9);
    OK(anyphys_world_remove_joint(world, joint));

    // A rope of 1 m, with half of it slack.
    desc = anyphys_joint_desc_default();
    desc.kind = ANYPHYS_JOINT_KIND_DISTANCE;
    desc.second = wheel;
    desc.anchor = V(0, 2.5f, 0);
    desc.range.max = 1;
    OK(anyphys_world_create_joint(world, &desc, &joint));
    run(world, 45);
    NEAR(position_of(world, wheel).y, 1.5, 0.01);
    OK(anyphys_world_remove_joint(world, joint));

    // A pulley whose other end is a fixed body holds it there. Under valgrind this also shows
    // that the fixed end is solved from memory that has been set.
    if (supports(world, ANYPHYS_CAPABILITY_PULLEY_JOINTS)) {
        desc.kind = ANYPHYS_JOINT_KIND_PULLEY;
        desc.first = add(world, ANYPHYS_BODY_KIND_FIXED, V(2, 0, 0), sphere(0.1f));
        desc.anchor = V(2, 0, 0);
        desc.second_anchor = position_of(world, wheel);
        desc.pulley.points[0] = V(2, 4, 0);
        desc.pulley.points[1] = V(0, 4, 0);
        OK(anyphys_world_create_joint(world, &desc, &joint));
        run(world, 30);
        NEAR(position_of(world, wheel).y, 1.5, 0.02);
    }
}

void test_articulations(AnyphysWorld world) {
    AnyphysColliderDesc collider = sphere(0.1f);
    AnyphysBodyDesc body = anyphys_body_desc_default();
    body.colliders = &collider;
    body.collider_count = 1;
    body.position.x = 1;
    AnyphysLinkDesc link = anyphys_link_desc_default();
    link.body = &body;
    link.joint.kind = ANYPHYS_LINK_JOINT_KIND_HINGE;
    link.anchor = V(0, 0, 0);
    link.axis = V(0, 0, 1);
    AnyphysArticulationDesc desc = anyphys_articulation_desc_default();
    desc.links = &link;
    desc.link_count = 1;

    AnyphysArticulationId arm;
    AnyphysStatus status = anyphys_world_create_articulation(world, &desc, &arm);
    OK(anyphys_shape_destroy(collider.shape));
    if (!supports(world, ANYPHYS_CAPABILITY_ARTICULATIONS)) {
        REFUSED(status, UNSUPPORTED, "articulations");
        return;
    }
    OK(status);

    // Level, a small ball on an arm of 1 m starts to fall as if it were free.
    float speed, upright = PI / 2;
    size_t count;
    run(world, 1);
    OK(anyphys_articulation_get_joint_velocities(world, arm, &speed, 1, 0, &count));
    NEAR(speed, -GRAVITY * DT, 0.005);

    AnyphysBodyId tip;
    OK(anyphys_articulation_set_joint_positions(world, arm, &upright, 1));
    OK(anyphys_articulation_get_links(world, arm, &tip, 1, 0, &count));
    NEAR(position_of(world, tip).y, 1, 1e-4);
    OK(anyphys_articulation_get_desc(world, arm, &desc));
    EXPECT(desc.link_count == 1 && desc.links[0].parent == ANYPHYS_UNSET_INTEGER);
    EXPECT(desc.root->kind == ANYPHYS_BODY_KIND_FIXED && desc.links[0].body->collider_count == 1);
    OK(anyphys_world_remove_articulation(world, arm));
    EXPECT(body_count(world) == 0);
}

void test_ragdolls(AnyphysWorld world) {
    AnyphysRagdollDesc desc = anyphys_ragdoll_desc_default();
    OK(anyphys_ragdoll_desc_make_humanoid(1.8f, 70, &desc));
    EXPECT(desc.bone_count == 12 && strcmp(desc.bones[0].name, "pelvis") == 0);
    AnyphysRagdoll ragdoll;
    OK(anyphys_world_create_ragdoll(world, &desc, &ragdoll));

    AnyphysBodyId bodies[12];
    AnyphysJointId joints[12];
    AnyphysQuat rest[12];
    size_t count;
    OK(anyphys_ragdoll_get_bodies(ragdoll, bodies, 12, 0, &count));
    OK(anyphys_ragdoll_get_joints(ragdoll, joints, 12, 0, &count));
    float total = 0;
    for (size_t i = 0; i < 12; i++) {
        float mass;
        OK(anyphys_body_get_mass(world, bodies[i], &mass));
        total += mass;
        rest[i] = anyphys_pose_default().rotation;
        AnyphysJointKind kind = desc.bones[0].joint;
        if (i > 0) {
            OK(anyphys_joint_get_kind(world, joints[i], &kind));
        }
        EXPECT(kind == desc.bones[i].joint);
    }
    NEAR(total, 70, 0.01);
    EXPECT(joints[0].bits == 0);

    AnyphysSpring spring = anyphys_spring_default();
    REFUSED(anyphys_world_drive_ragdoll(world, ragdoll, rest, 3, spring, 50), INVALID_ARGUMENT,
            "rotations");
    OK(anyphys_world_drive_ragdoll(world, ragdoll, rest, 12, spring, ANYPHYS_UNSET));
    run(world, 2);
    OK(anyphys_world_remove_ragdoll(world, ragdoll));
    OK(anyphys_ragdoll_destroy(ragdoll));
    EXPECT(body_count(world) == 0);
}
