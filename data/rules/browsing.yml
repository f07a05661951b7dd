version: "3.1"

rules:
  - rule: browse
    steps:
      - intent: browse
      - action: action_browse

  - rule: what is new in
    steps:
      - intent: new_in
      - action: action_show_new_in

  - rule: open an item
    steps:
      - intent: show_item
        entities: [{item: "1"}]
      - action: action_show_item
    wait_for_user_input: false

  - rule: the item is open
    steps:
      - action: action_show_item
      - slot_was_set: [{stage: asked}]

  - rule: the item is gone
    steps:
      - action: action_show_item
      - slot_was_set: [{stage: unchanged}]
      - action: action_resume

  - rule: ask what to search for
    steps:
      - intent: search
      - action: action_close_form
      - action: action_read_query
      - action: search_form
      - active_loop: search_form

  - rule: search
    condition:
      - active_loop: search_form
    steps:
      - action: search_form
      - active_loop: null
      - slot_was_set: [{requested_slot: null}]
      - action: action_search

  - rule: no search after all
    condition:
      - active_loop: search_form
    steps:
      - intent: go_on
      - action: action_deactivate_loop
      - active_loop: null
      - action: action_resume
