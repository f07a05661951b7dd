version: "3.1"

# A story may begin at any point of a conversation. Checkpoints join the shared endings.
stories:
  - story: begin a conversation
    steps:
      - intent: start
      - action: action_begin_conversation
      - checkpoint: begun

  - story: begin a conversation with a chosen method
    steps:
      - intent: start
        entities: [{method: factors}]
      - action: action_begin_conversation
      - slot_was_set: [{stage: ready}]
      - action: action_greet
      - checkpoint: new_quiz

  - story: begin again because the dialogue was retrained
    steps:
      - intent: started_afresh
      - action: utter_started_afresh
      - action: action_begin_conversation
      - checkpoint: begun

  - story: greet and go to the quiz
    steps:
      - checkpoint: begun
      - slot_was_set: [{stage: ready}]
      - action: action_greet
      - checkpoint: new_quiz

  - story: greet and ask about the occasion first
    steps:
      - checkpoint: begun
      - slot_was_set: [{stage: context_first}]
      - action: action_greet
      - action: context_form
      - active_loop: context_form

  - story: start over
    steps:
      - or:
          - intent: start_over
          - intent: change_method
            entities: [{method: factors}]
      - checkpoint: new_quiz

  - story: offer the methods
    steps:
      - intent: change_method
      - action: action_offer_methods

  - story: a new quiz opens with items to rate
    steps:
      - checkpoint: new_quiz
      - action: action_start_quiz
      - slot_was_set: [{stage: warm_up}]
      - action: action_offer_warm_up

  - story: a new quiz opens with a question
    steps:
      - checkpoint: new_quiz
      - action: action_start_quiz
      - slot_was_set: [{stage: asking}]
      - checkpoint: ask

  - story: answer
    steps:
      - or:
          - intent: answer_left
          - intent: answer_right
          - intent: answer_neither
      - action: action_record_answer
      - checkpoint: answered

  - story: an answer leads to the next question
    steps:
      - checkpoint: answered
      - slot_was_set: [{stage: asking}]
      - checkpoint: ask

  - story: the last answer leads to recommendations
    steps:
      - checkpoint: answered
      - slot_was_set: [{stage: complete}]
      - action: action_recommend

  - story: an answer without a question
    steps:
      - checkpoint: answered
      - slot_was_set: [{stage: unchanged}]
      - action: utter_no_open_question
      - action: action_resume

  - story: take an answer back
    steps:
      - intent: undo
      - action: action_undo
      - slot_was_set: [{stage: asking}]
      - checkpoint: ask

  - story: take a typed message or a mark back
    steps:
      - intent: undo
      - action: action_undo
      - slot_was_set: [{stage: ready}]
      - action: action_resume

  - story: nothing to take back
    steps:
      - intent: undo
      - action: action_undo
      - slot_was_set: [{stage: unchanged}]
      - action: utter_nothing_to_undo
      - action: action_resume

  - story: keep asking
    steps:
      - intent: keep_asking
      - action: action_extend_quiz
      - checkpoint: ask

  - story: ask a question
    steps:
      - checkpoint: ask
      - action: action_ask_question
      - slot_was_set: [{stage: asked}]

  - story: recommend when the questions run out
    steps:
      - checkpoint: ask
      - action: action_ask_question
      - slot_was_set: [{stage: exhausted}]
      - action: utter_out_of_questions
      - action: action_recommend
