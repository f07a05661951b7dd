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
