version: "3.1"

rules:
  - rule: an opinion of an item
    steps:
      - or:
          - intent: rate
            entities: [{item: "1"}]
          - intent: seen
            entities: [{item: "1"}]
          - intent: not_for_me
            entities: [{item: "1"}]
          - intent: save_item
            entities: [{item: "1"}]
          - intent: unsave_item
            entities: [{item: "1"}]
          - intent: remove_opinion
            entities: [{item: "1"}]
      - action: action_record_opinion
      - action: action_resume

  - rule: an opinion that names no item
    steps:
      - or:
          - intent: rate
          - intent: seen
          - intent: not_for_me
          - intent: save_item
          - intent: unsave_item
          - intent: remove_opinion
          - intent: show_item
      - action: action_ask_which_item
    wait_for_user_input: false

  - rule: wait to hear which item
    steps:
      - action: action_ask_which_item
      - slot_was_set: [{stage: asked}]

  - rule: there was no item to choose
    steps:
      - action: action_ask_which_item
      - slot_was_set: [{stage: unchanged}]
      - action: action_resume
