version: "3.1"

rules:
  - rule: ask about the occasion
    steps:
      - intent: set_context
      - action: action_clear_context
      - action: context_form
      - active_loop: context_form

  - rule: ask for the rest of the occasion
    steps:
      - intent: give_context
      - action: action_close_form
      - action: context_form
      - active_loop: context_form

  - rule: the occasion is known
    condition:
      - active_loop: context_form
    steps:
      - action: context_form
      - active_loop: null
      - slot_was_set: [{requested_slot: null}]
      - action: action_save_context
      - action: action_resume

  - rule: skip the rest of the occasion
    condition:
      - active_loop: context_form
    steps:
      - intent: skip
      - action: action_deactivate_loop
      - active_loop: null
      - action: action_save_context
      - action: action_resume

  - rule: nothing to skip
    steps:
      - intent: skip
      - action: action_resume

  - rule: the same occasion as last time
    steps:
      - intent: same_context
      - action: action_reuse_context
      - action: action_resume
