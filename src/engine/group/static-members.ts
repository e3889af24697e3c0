import { ErrorCode } from '../../protocol';
import type { Group } from './group';
import { answerJoin, answerSync, joinRefusal, syncRefusal, type Member, type Terms } from './member';

interface Successor {
  id: string;
  terms: Terms;
  reason: string | null;
  /** Whether it speaks a JoinGroup that can tell a leader not to compute an assignment. */
  canSkipAssignment: boolean;
}

/**
 * A process has joined with the `group.instance.id` of a member. It takes that member's place under a new id, and the
 * old id is fenced. A Stable group does not rebalance for it. `hold` takes hold of the newcomer's JoinGroup.
 */
export function replaceStaticMember(group: Group, member: Member, successor: Successor, hold: () => void): void {
  const { rebalancer, shard, leaderId: oldLeaderId } = group;
  const oldId = member.id;
  shard.broker.world.groupWatch.memberRemoved(group, member, 'member-replaced', null);
  rename(group, member, successor.id);
  Object.assign(member, successor.terms);
  hold();
  if (group.state !== 'Stable' || group.vote() !== group.protocolName) {
    return rebalancer.start('member-replaced', member, successor.reason);
  }

  const { heldJoin } = member;
  shard.storeGroup(
    group,
    ({ assignment }) => assignment,
    (errorCode) => {
      if (member.heldJoin !== heldJoin || group.state !== 'Stable') return;
      // Without the flag, a leader must be kept from assigning, so it is told of a leader that is not itself.
      const asFollower = { ...group.joinResponse(member, false), leader: oldLeaderId ?? '' };
      if (errorCode !== ErrorCode.NONE) {
        answerJoin(member, { ...asFollower, errorCode, memberId: '' });
        rename(group, member, oldId);
      } else if (successor.canSkipAssignment) {
        answerJoin(member, { ...group.joinResponse(member), skipAssignment: member.id === group.leaderId });
      } else {
        answerJoin(member, asFollower);
      }
    },
  );
}

function rename(group: Group, member: Member, id: string): void {
  answerJoin(member, joinRefusal(ErrorCode.FENCED_INSTANCE_ID, member.id));
  answerSync(member, syncRefusal(ErrorCode.FENCED_INSTANCE_ID));
  group.members.delete(member.id);
  if (group.leaderId === member.id) group.leaderId = id;
  member.id = id;
  group.members.set(id, member);
  group.rebalancer.renewSession(member);
}
