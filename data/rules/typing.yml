version: "3.1"

# Once these actions have found the item that is meant, they hand it on to another intent.
rules:
  - rule: back to what is open, which unlike go_on cancels no form
    steps:
      - intent: resume
      - action: action_resume

  - rule: typed likes, dislikes and filters
    steps:
      - or:
          - intent: tell_taste
          - intent: seen
          - intent: not_for_me
          - intent: save_item
          - intent: unsave_item
          - intent: remove_opinion
      - action: action_note_taste

  - rule: something like an item
    steps:
      - intent: show_similar
      - action: action_show_similar

  - rule: an item by its title or place
    steps:
      - or:
          - intent: name_item
          - intent: show_item
          - intent: rate
      - action: action_find_item
    wait_for_user_input: false

  - rule: ask which item to open
    steps:
      - action: action_find_item
      - slot_was_set: [{stage: asked}]

  - rule: there is no item to open
    steps:
      - action: action_find_item
      - slot_was_set: [{stage: unchanged}]
      - action: action_resume

  - rule: why that one
    steps:
      - intent: why
      - action: action_explain
    wait_for_user_input: false

  - rule: ask which item to explain
    steps:
      - action: action_explain
      - slot_was_set: [{stage: asked}]

  - rule: go on after explaining
    steps:
      - action: action_explain
      - slot_was_set: [{stage: unchanged}]
      - action: action_resume

  - rule: small talk
    steps:
      - intent: small_talk
      - action: utter_small_talk
      - action: action_resume
