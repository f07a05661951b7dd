version: "3.1"

rules:
  - rule: read an invitation
    steps:
      - intent: open_invitation
      - action: action_open_invitation
    wait_for_user_input: false

  - rule: the invitation awaits an answer
    steps:
      - action: action_open_invitation
      - slot_was_set: [{stage: asked}]

  - rule: the invitation is of no use
    steps:
      - action: action_open_invitation
      - slot_was_set: [{stage: unchanged}]
      - action: action_resume

  - rule: invite a friend, or accept an invitation
    steps:
      - or:
          - intent: invite_friend
          - intent: accept_invitation
      - action: action_prepare_friendship
    wait_for_user_input: false

  - rule: no friendships in a group
    steps:
      - action: action_prepare_friendship
      - slot_was_set: [{stage: unchanged}]
      - action: action_resume

  - rule: befriend under a known name
    steps:
      - action: action_prepare_friendship
      - slot_was_set: [{stage: ready}]
      - action: action_befriend
    wait_for_user_input: false

  - rule: ask for a name before befriending
    steps:
      - action: action_prepare_friendship
      - slot_was_set: [{stage: unnamed}]
      - action: friend_name_form
      - active_loop: friend_name_form

  - rule: befriend under the name given
    condition:
      - active_loop: friend_name_form
    steps:
      - action: friend_name_form
      - active_loop: null
      - slot_was_set: [{requested_slot: null}]
      - action: action_befriend
    wait_for_user_input: false

  - rule: no friendship after all
    condition:
      - active_loop: friend_name_form
    steps:
      - or:
          - intent: go_on
          - intent: skip
      - action: action_deactivate_loop
      - active_loop: null
      - action: action_resume

  - rule: an invitation stays to be passed on
    steps:
      - action: action_befriend
      - slot_was_set: [{stage: asked}]

  - rule: cancel the invitations
    steps:
      - intent: cancel_invitations
      - action: action_cancel_invitations
      - action: action_resume

  - rule: an invitation is accepted
    steps:
      - action: action_befriend
      - slot_was_set: [{stage: unchanged}]
      - action: action_resume

  - rule: the other side has accepted or confirmed
    steps:
      - intent: friend_news
      - action: action_tell_of_friend

  - rule: confirm a friend
    steps:
      - intent: confirm_friend
      - action: action_confirm_friend
      - action: action_resume

  - rule: end a friendship
    steps:
      - intent: end_friendship
      - action: action_end_friendship
    wait_for_user_input: false

  - rule: an ending awaits an answer
    steps:
      - action: action_end_friendship
      - slot_was_set: [{stage: asked}]

  - rule: a friendship has ended
    steps:
      - action: action_end_friendship
      - slot_was_set: [{stage: unchanged}]
      - action: action_resume

  - rule: take back an acceptance
    steps:
      - intent: take_back_acceptance
      - action: action_take_back_acceptance
      - action: action_resume

  - rule: whose taste predicts mine
    steps:
      - intent: show_friends
      - action: action_show_friends

  - rule: one friend
    steps:
      - intent: show_friend
      - action: action_show_friend

  - rule: change a friend's influence, or what they see
    steps:
      - intent: change_friendship
      - action: action_change_friendship
      - action: action_show_friend
