version: "3.1"

session_config:
  session_expiration_time: 0 # a conversation waits for as long as the person likes
  carry_over_slots_to_new_session: true

intents:
  - start
  - greet
  - answer_left
  - answer_right
  - answer_neither
  - undo
  - show_now
  - more
  - keep_asking
  - start_over
  - change_method
  - better_known
  - hidden_gems
  - better_rated
  - rate
  - seen
  - not_for_me
  - leave_history_out
  - use_history
  - set_context
  - give_context
  - same_context
  - skip_context
  - help
  - go_on
  - thanks
  - goodbye
  - out_of_scope
  - nlu_fallback
  # Sent by Rather itself.
  - stale_button
  - started_afresh

entities:
  - method
  - item
  - favourite: {influence_conversation: false}
  - stars: {influence_conversation: false}
  - purpose: {influence_conversation: false}
  - company: {influence_conversation: false}
  - place: {influence_conversation: false}

slots:
  # What an action has just found out. Stories branch on this slot alone.
  stage:
    type: categorical
    values: [context_first, ready, warm_up, asking, asked, exhausted, complete, unchanged]
    mappings: [{type: custom}]
  # The method, the answers and all else that belongs to one conversation: see actions/state.py.
  conversation:
    type: any
    mappings: [{type: custom}]
  # The question or list that is open.
  screen:
    type: any
    mappings: [{type: custom}]
  purpose:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: purpose, intent: give_context}]
  company:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: company, intent: give_context}]
  place:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: place, intent: give_context}]

forms:
  context_form:
    required_slots: [purpose, company, place]

actions:
  - action_begin_conversation
  - action_start_quiz
  - action_offer_warm_up
  - action_ask_question
  - action_record_answer
  - action_undo
  - action_extend_quiz
  - action_offer_methods
  - action_recommend
  - action_recommend_more
  - action_steer
  - action_record_opinion
  - action_ask_which_item
  - action_switch_history
  - action_clear_context
  - action_ask_purpose
  - action_save_context
  - action_reuse_context
  - action_help
  - action_resume

# Stories use some of these directly. Actions use the rest, and fill in {thing} and {things}
# ("film", "films") and the other names in braces. A button's "role" tells channels how to draw it.
responses:
  utter_greet:
    - text: Hi, I'm Rather. A few taps, and I'll find you something you'll like.
  utter_hello:
    - text: Hello! Here's where we were.
  utter_welcome:
    - text: You're welcome!
  utter_goodbye:
    - text: Enjoy! Everything will be here when you come back.
  utter_help:
    - text: |-
        I show you two sets of {things}. Tap the side you prefer, or the one {thing} that decides it. After five answers you get six {things}, chosen from other people's ratings.
        Rate a {thing}, or mark it "seen it" or "not for me", and I'll remember that next time.
        You can type any button's label, or: undo, show me now, more, keep asking, start over, change method, set the scene, leave my history out.
        {about}
  utter_not_understood:
    - text: Sorry, I didn't get that. Tap a button or type its label, or say "help" to see what I can do.
  utter_stale_button:
    - text: That button is from an earlier step. Here's where we are.
  utter_started_afresh:
    - text: I've been updated since we last spoke, so let's start afresh. Your ratings are kept.
  utter_apology:
    - text: Sorry, something went wrong on my side. Nothing is lost. Please try that again in a moment.
  utter_default:
    - text: Sorry, I can't do that from here. Say "start over" to begin again.
  # Typed commands. They work at any time.
  utter_commands:
    - text: Commands
      buttons:
        - {title: /start, payload: /start}
        - {title: /quiz, payload: /start}
        - {title: /quiz adaptive, payload: '/start{{"method": "adaptive"}}'}
        - {title: /quiz factors, payload: '/start{{"method": "factors"}}'}
        - {title: /quiz bounds, payload: '/start{{"method": "bounds"}}'}
        - {title: /help, payload: /help}

  # The quiz
  utter_question:
    - text: Which do you prefer?
      buttons:
        - {title: Left, payload: /answer_left, role: left}
        - {title: Right, payload: /answer_right, role: right}
        - {title: Neither, payload: /answer_neither, role: neither}
  utter_warm_up:
    - text: Seen any of these? Rate the ones you know, or go straight to the questions.
      buttons:
        - {title: Start the questions, payload: /keep_asking}
  utter_no_open_question:
    - text: There's no question open just now.
  utter_nothing_to_undo:
    - text: There's no answer to take back yet.
  utter_out_of_questions:
    - text: That's all the questions I have.
  utter_methods:
    - text: |-
        How shall I ask?
        Adaptive: each question follows from your answers. The best guess in five taps.
        Factors: the same questions for everyone, on the main ways that tastes differ.
        Bounds: well known against well rated, until few are left.
      buttons:
        - {title: Adaptive, payload: '/change_method{{"method": "adaptive"}}'}
        - {title: Factors, payload: '/change_method{{"method": "factors"}}'}
        - {title: Bounds, payload: '/change_method{{"method": "bounds"}}'}
        - {title: Never mind, payload: /go_on}

  # Lists
  utter_recommendations:
    - text: Here's what I think you'll like.
  utter_more_recommendations:
    - text: Here are some more.
  utter_better_known:
    - text: Here are some that more people know.
  utter_hidden_gems:
    - text: Here are some that fewer people know.
  utter_better_rated:
    - text: Here are some with higher ratings.
  utter_nothing_left:
    - text: I have no more {things} to suggest.
  utter_why_picked:
    - text: Because you picked {titles}
  utter_why_rated:
    - text: Because you liked {titles}
  utter_why_earlier:
    - text: Because you once picked {titles}
  utter_why_popular:
    - text: People give it {mean} stars on average
  utter_and:
    - text: " and "
  utter_badge_find:
    - text: Lesser-known find
  # Search links on each card, for a catalogue of films.
  utter_film_links:
    - text: Links
      buttons:
        - {title: IMDb, payload: "https://www.imdb.com/find/?s=tt&q={title_and_year}"}
        - {title: Trailer, payload: "https://www.youtube.com/results?search_query={title_and_year}+trailer"}
        - {title: Where to watch, payload: "https://www.justwatch.com/us/search?q={title}"}
  utter_item_link:
    - text: Details

  # Opinions
  utter_rate_one_star:
    - text: "{title}: 1 star"
  utter_rate_stars:
    - text: "{title}: {stars} stars"
  utter_seen:
    - text: Seen it
  utter_not_for_me:
    - text: Not for me
  utter_noted_rate:
    - text: "Noted: {stars} out of 5 for {title}."
  utter_noted_seen:
    - text: "Noted: you know {title} already."
  utter_noted_not_for_me:
    - text: "Noted: {title} is not for you."
  utter_which_item:
    - text: Which one?
      buttons:
        - {title: Never mind, payload: /go_on}
  utter_how_to_rate:
    - text: Use the stars on a card, or type a title from the list with its stars, as in "{example}".
  utter_no_list:
    - text: You can rate and mark {things} once I've suggested some.
  utter_history_out:
    - text: All right. For this conversation I'll leave out what you've told me before.
  utter_history_in:
    - text: All right. I'll use what you've told me before.

  # The occasion
  utter_purpose:
    - text: What brings you here?
      buttons:
        - {title: Just browsing, payload: '/give_context{{"purpose": "browsing"}}'}
        - {title: Looking to buy, payload: '/give_context{{"purpose": "buying"}}'}
        - {title: Sharing my opinion, payload: '/give_context{{"purpose": "sharing"}}'}
  utter_ask_company:
    - text: Who is it for?
      custom: {kind: survey}
      buttons:
        - {title: Just me, payload: '/give_context{{"company": "alone"}}'}
        - {title: Me and a friend, payload: '/give_context{{"company": "friend"}}'}
        - {title: A couple, payload: '/give_context{{"company": "couple"}}'}
        - {title: A party or big group, payload: '/give_context{{"company": "party"}}'}
        - {title: Skip, payload: /skip_context}
  utter_ask_place:
    - text: And where are you right now?
      custom: {kind: survey}
      buttons:
        - {title: Nowhere special, payload: '/give_context{{"place": "anywhere"}}'}
        - {title: About to buy or rent, payload: '/give_context{{"place": "point_of_purchase"}}'}
        - {title: Researching for later, payload: '/give_context{{"place": "researching"}}'}
        - {title: Skip, payload: /skip_context}
  utter_context_saved:
    - text: Thanks, noted.
  utter_no_last_context:
    - text: I have nothing from last time. Say "set the scene" to tell me.

  # The label of the button for each intent, where an action offers it.
  utter_labels:
    - text: Labels
      buttons:
        - {title: Undo, payload: /undo}
        - {title: Show me now, payload: /show_now}
        - {title: More, payload: /more}
        - {title: Keep asking, payload: /keep_asking}
        - {title: Start over, payload: /start_over}
        - {title: Change method, payload: /change_method}
        - {title: Better known, payload: /better_known, role: steer}
        - {title: Hidden gems, payload: /hidden_gems, role: steer}
        - {title: Better rated, payload: /better_rated, role: steer}
        - {title: Set the scene, payload: /set_context}
        - {title: Same as last time, payload: /same_context}
        - {title: Skip, payload: /skip_context}
        - {title: Leave my history out, payload: /leave_history_out}
        - {title: Use my history, payload: /use_history}
        - {title: Help, payload: /help}
