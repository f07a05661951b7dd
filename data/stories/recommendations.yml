version: "3.1"

stories:
  - story: show me now
    steps:
      - intent: show_now
      - action: action_recommend

  - story: more
    steps:
      - intent: more
      - action: action_recommend_more

  - story: move the bounds
    steps:
      - or:
          - intent: better_known
          - intent: hidden_gems
          - intent: better_rated
      - action: action_steer
