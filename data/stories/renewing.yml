version: "3.1"

stories:
  - story: leave history out, or bring it back
    steps:
      - or:
          - intent: leave_history_out
          - intent: use_history
      - action: action_switch_history
      - checkpoint: evidence_changed

  - story: lift a filter
    steps:
      - intent: lift_filter
      - action: action_lift_filter
      - checkpoint: evidence_changed

  - story: the list is made anew
    steps:
      - checkpoint: evidence_changed
      - slot_was_set: [{stage: complete}]
      - action: action_recommend

  - story: the question is chosen anew
    steps:
      - checkpoint: evidence_changed
      - slot_was_set: [{stage: asking}]
      - checkpoint: ask
