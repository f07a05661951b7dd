version: "3.1"

rules:
  - rule: offer a link
    steps:
      - intent: offer_link
      - action: action_offer_link

  - rule: open a link
    steps:
      - intent: open_link
      - action: action_open_link
    wait_for_user_input: false

  - rule: the link awaits confirmation
    steps:
      - action: action_open_link
      - slot_was_set: [{stage: asked}]

  - rule: the link is of no use
    steps:
      - action: action_open_link
      - slot_was_set: [{stage: unchanged}]
      - action: action_resume

  - rule: the other end has opened the link
    steps:
      - intent: link_opened
      - action: action_ask_to_confirm_link

  - rule: confirm or refuse the link
    steps:
      - or:
          - intent: confirm_link
          - intent: refuse_link
      - action: action_answer_link
      - action: action_resume

  - rule: the other end has completed the link
    steps:
      - intent: link_done
      - action: utter_link_done
      - action: action_resume

  - rule: the other end has refused the link
    steps:
      - intent: link_refused
      - action: utter_link_refused
      - action: action_resume
