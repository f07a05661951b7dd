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
  - save_item
  - unsave_item
  - remove_opinion
  - lift_filter
  - browse
  - new_in
  - search
  - show_item
  - show_watchlist
  - pick_from_watchlist
  - show_ratings
  - show_taste
  - show_settings
  - show_privacy
  - import_ratings
  - export_data
  - clear_ratings
  - confirm_clear_ratings
  - forget_me
  - confirm_forget
  - change_name
  - leave_history_out
  - use_history
  - skip
  - offer_link
  - open_link
  - confirm_link
  - refuse_link
  - tell_taste: {use_entities: []}
  - name_item: {use_entities: []}
  - why: {use_entities: []}
  - small_talk
  - help
  - go_on
  - thanks
  - goodbye
  - out_of_scope
  - nlu_fallback
  # Sent by Rather itself.
  - resume
  - ask_first
  - screen_changed
  - show_similar
  - stale_button
  - started_afresh
  - file_received
  - link_opened
  - link_done
  - link_refused

entities:
  - method
  - item
  - favourite: {influence_conversation: false}
  - guessed: {influence_conversation: false}
  - mark: {influence_conversation: false}
  - note: {influence_conversation: false}
  - stars: {influence_conversation: false}
  - link: {influence_conversation: false}
  - filter: {influence_conversation: false}
  - steer: {influence_conversation: false}
  - scene: {influence_conversation: false}
  - view: {influence_conversation: false}

slots:
  # What an action has just found out. Stories branch on this slot alone.
  stage:
    type: categorical
    values: [context_first, ready, unnamed, warm_up, asking, asked, exhausted, complete, unchanged]
    mappings: [{type: custom}]
  # The method, the answers and all else that belongs to one conversation: see actions/core/state.py.
  conversation:
    type: any
    mappings: [{type: custom}]
  # The question or list that is open.
  screen:
    type: any
    mappings: [{type: custom}]
  # What the person is looking at instead, if anything.
  aside:
    type: any
    mappings: [{type: custom}]
  query:
    type: text
    influence_conversation: false
    mappings:
      - type: custom
        action: action_extract_text
        conditions: [{active_loop: search_form, requested_slot: query}]
  # What others are to call the person.
  name:
    type: text
    influence_conversation: false
    mappings:
      - type: custom
        action: action_extract_text
        conditions:
          - {active_loop: name_form, requested_slot: name}
          - {active_loop: friend_name_form, requested_slot: name}
  new_name:
    type: text
    influence_conversation: false
    mappings:
      - type: custom
        action: action_extract_text
        conditions: [{active_loop: rename_form, requested_slot: new_name}]

forms:
  rename_form:
    required_slots: [new_name]
  search_form:
    required_slots: [query]

actions:
  - action_begin_conversation
  - action_greet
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
  - action_note_taste
  - action_try_as_wish
  - action_show_similar
  - action_find_item
  - action_explain
  - action_read_query
  - action_lift_filter
  - action_browse
  - action_show_new_in
  - action_search
  - action_show_item
  - action_show_watchlist
  - action_pick_from_watchlist
  - action_show_ratings
  - action_ask_to_clear_ratings
  - action_clear_ratings
  - action_show_taste
  - action_show_settings
  - action_ask_for_file
  - action_import_file
  - action_offer_export
  - action_ask_to_forget
  - action_forget
  - action_read_new_name
  - action_rename
  - action_switch_history
  - action_extract_text
  - action_offer_link
  - action_open_link
  - action_ask_to_confirm_link
  - action_answer_link
  - action_close_form
  - action_help
  - action_resume
  - action_redraw
  - action_ask_first

# Stories use some of these directly. Actions use the rest, and fill in {bot}, {thing} and {things}
# ("Rather", "film", "films") and the other names in braces.
# A button's "role" tells channels how to draw it.
responses:
  utter_greet:
    - text: Hi, I'm {bot}. Tap to find something you'll like{or_name}.
  utter_greet_or_name: # unless their first message has named one
    - text: ", or name a favourite or mood"
  utter_hello:
    - text: Hello! Here's where we were.
  utter_welcome:
    - text: You're welcome!
  utter_goodbye:
    - text: Enjoy! Everything will be here when you come back.
  utter_help:
    - text: |-
        I show you two sets of {things}. Tap the side you prefer, or the one {thing} that decides it. Five answers get you six {things}. Rate any, or mark it "{seen} it", and I'll remember.
        Or just type: what you loved or hated{mood}, or any button's label.
        Also try: undo, start over, search, most popular, my {watchlist}, my taste, choose together, friends, link, import ratings, export my data, forget me.
        {about}
  utter_help_mood:
    - text: ', a mood ("{example}")'
  # One a line. Help gives the first that the catalogue can meet.
  utter_example_moods:
    - text: |-
        something funny from the 90s
        {genre}
        something from the {decade}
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
  # Typed commands, which work at any time. Those with a label make up Telegram's menu.
  utter_commands:
    - text: Commands
      buttons:
        - {title: /start, payload: /start, label: Find something in five taps}
        - {title: /quiz, payload: /start}
        - {title: /quiz adaptive, payload: '/start{{"method": "adaptive"}}'}
        - {title: /quiz factors, payload: '/start{{"method": "factors"}}'}
        - {title: /quiz bounds, payload: '/start{{"method": "bounds"}}'}
        - {title: /together, payload: /together, label: Choose with others}
        - {title: /popular, payload: /browse, label: The most popular}
        - {title: /new, payload: /new_in}
        - {title: /search, payload: /search, label: Search the catalogue}
        - {title: /watchlist, payload: /show_watchlist, label: "Your {watchlist}"}
        - {title: /taste, payload: /show_taste, label: "Your taste, ratings and data"}
        - {title: /friends, payload: /show_friends, label: Your friends}
        - {title: "/friend {code}", payload: '/open_invitation{{"invitation": "{code}"}}'}
        - {title: "/join {code}", payload: '/join_room{{"room": "{code}"}}'}
        - {title: /link, payload: /offer_link, label: Share one profile with web chat}
        - {title: "/link {code}", payload: '/open_link{{"link": "{code}"}}'}
        - {title: /study, payload: /open_study}
        - {title: "/study {code}", payload: '/open_study{{"study": "{code}"}}'}
        - {title: /withdraw, payload: /withdraw}
        - {title: /settings, payload: /show_settings, label: Settings and your data}
        - {title: /privacy, payload: /show_privacy, label: What I keep about you}
        - {title: /help, payload: /help, label: How it works}

  # The quiz
  utter_question:
    - text: Which do you prefer?
      buttons:
        - {title: Left, payload: /answer_left, role: left}
        - {title: Right, payload: /answer_right, role: right}
        - {title: Neither, payload: /answer_neither, role: neither}
  utter_warm_up:
    - text: Know any of these? Rate them, or go straight to the questions.
      buttons:
        - {title: Start the questions, payload: /keep_asking}
  utter_no_open_question:
    - text: There's no question open just now.
  utter_really_start:
    - text: Begin a new conversation? Your ratings stay, but not these answers and filters.
      buttons:
        - {title: "No", payload: /go_on}
        - {title: "Yes", payload: /start}
  utter_really_start_over:
    - text: Drop your answers and start over?
      buttons:
        - {title: "No", payload: /go_on}
        - {title: "Yes", payload: /start_over}
  utter_really_change_method:
    - text: Drop your answers and start over with the {method} quiz?
      buttons:
        - {title: "No", payload: /go_on}
        - {title: "Yes", payload: '/change_method{{"method": "{method}"}}'}
  utter_delete_what:
    - text: Delete what? "Undo" takes back the last thing that you told me, "My ratings" lets you remove any of them, and "forget me" deletes everything.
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
  utter_wished:
    - text: These fit best. To narrow them down with a few questions, tap "Keep asking".
  utter_learnt_little:
    - text: |-
        I've learnt little so far, so these are a guess.
        Name a {thing} that you loved, and I'll do better.
  utter_first_guess:
    - text: Here's a first guess.
  utter_still_guessing:
    - text: It's a guess until you answer a few questions.
  utter_one_repeat:
    - text: I've suggested {title} before.
  utter_repeats:
    - text: I've suggested {count} of these before.
  utter_some_stay:
    - text: The list keeps {count} from before.
  utter_all_stay:
    - text: The list is the same as before.
  utter_badge_repeat:
    - text: Shown before
  utter_more_recommendations:
    - text: Here are some more.
  utter_better_known:
    - text: Here are some that more people know.
  utter_hidden_gems:
    - text: Here are some that fewer people know.
  utter_better_rated:
    - text: Here are some with higher ratings.
  utter_lacks_ratings:
    - text: This catalogue has no ratings. I only know which {things} people chose.
  utter_no_further:
    - text: That's as far as I can go in that direction, so these stay.
  utter_nothing_left:
    - text: I have no more {things} to suggest.
  # {words} are what the card shares with {titles}, such as "Slow-burn horror about grief".
  utter_why_alike:
    - text: "{words}, like {titles}"
  utter_why_described:
    - text: "{words}. {why}"
  # Parts of those {words}.
  utter_why_theme:
    - text: about {name}
  utter_why_studio:
    - text: from {name}
  utter_why_maker:
    - text: by {name}
  # Where all that they share is the people who like them.
  utter_why_picked:
    - text: Because you picked {titles}, whose fans like this
  utter_why_picked_side:
    - text: Because you chose a side with {titles}, whose fans like this
  utter_why_rated:
    - text: Because you liked {titles}, whose fans like this
  utter_why_earlier:
    - text: Because you once picked {titles}, whose fans like this
  utter_why_earlier_side:
    - text: Because you once chose a side with {titles}, whose fans like this
  # These three, and the three like them under Browsing, go by what the catalogue was built from.
  utter_why_popular_ratings:
    - text: People give it {mean} stars on average
  utter_why_unrated:
    - text: New here, and not rated yet
  utter_why_popular_likes:
    - text: Widely liked
  utter_why_popular_counts:
    - text: A popular choice
  utter_why_find:
    - text: Worth a look, though few have come across it
  utter_badge_unavailable:
    - text: Not available
  utter_comma:
    - text: ", "
  utter_and:
    - text: " and "
  utter_or:
    - text: " or "
  utter_badge_find:
    - text: Lesser-known find
  # Search links on each card, for a catalogue of films.
  utter_film_links:
    - text: Links
      buttons:
        - {title: IMDb, payload: "https://www.imdb.com/find/?s=tt&q={title_and_year}"}
        - {title: Trailer, payload: "https://www.youtube.com/results?search_query={title_and_year}+trailer"}
        - {title: Where to watch, payload: "https://www.justwatch.com/us/search?q={title}"}
  utter_book_links:
    - text: Links
      buttons:
        - {title: Open Library, payload: "https://openlibrary.org/search?q={title_and_author}"}
  utter_item_link:
    - text: Its own page

  # Opinions
  utter_rate_one_star:
    - text: "{title}: 1 star"
  utter_rate_stars:
    - text: "{title}: {stars} stars"
  utter_seen:
    - text: Tried it
  utter_film_seen:
    - text: Seen it
  utter_book_seen:
    - text: Read it
  utter_artist_seen:
    - text: Heard it
  utter_word_seen:
    - text: tried
  utter_film_word_seen:
    - text: seen
  utter_book_word_seen:
    - text: read
  utter_artist_word_seen:
    - text: heard
  utter_word_watchlist:
    - text: saved list
  utter_film_word_watchlist:
    - text: watchlist
  utter_book_word_watchlist:
    - text: reading list
  utter_not_for_me:
    - text: Not for me
  utter_save:
    - text: Save
  utter_unsave:
    - text: Unsave
  utter_unrate:
    - text: Clear stars
  utter_remove:
    - text: Remove
  utter_details:
    - text: Details
  utter_noted_save_item:
    - text: "{title} is on your {watchlist}."
  utter_noted_unsave_item:
    - text: "{title} is off your {watchlist}."
  utter_noted_remove_opinion:
    - text: I've forgotten what you said of {title}.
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
  utter_history_out:
    - text: All right. For this conversation I'll leave out what you've told me before. Nothing is deleted unless you say "forget me".
  utter_history_in:
    - text: All right. I'll use what you've told me before.

  # Typed messages
  utter_understood_like:
    - text: "You like {titles}."
  utter_understood_dislike:
    - text: "Not for you: {titles}."
  utter_understood_stars:
    - text: "You rate {titles}."
  utter_title_and_stars:
    - text: "{title} {stars} out of 5"
  utter_understood_seen:
    - text: "You know {titles} already."
  utter_understood_save:
    - text: "On your {watchlist}: {titles}."
  utter_understood_unsave:
    - text: "Off your {watchlist}: {titles}."
  utter_understood_remove:
    - text: I've forgotten what you said of {titles}.
  utter_understood_filters:
    - text: "Looking for: {filters}."
  utter_no_filters:
    - text: No filters, so anything goes.
  utter_replaced_stars:
    - text: That replaces your {stars} out of 5 for {title}.
  utter_replaced_like:
    - text: That replaces your like of {title}.
  utter_replaced_dislike:
    - text: That replaces your dislike of {title}.
  utter_removed_stars:
    - text: You had given {title} {stars} out of 5.
  utter_kept_stars:
    - text: Your {stars} out of 5 for {title} stands.

  # Each Undo names what it will undo.
  utter_undo_answer:
    - text: Button
      buttons:
        - {title: Undo last answer, payload: '/undo{{"note": "answer"}}'}
  utter_undo_named:
    - text: Button
      buttons:
        - {title: "{title}", payload: '/undo{{"note": "{note}"}}', role: undo}
  utter_undo_like:
    - text: Undo liking {title}
  utter_undo_similar:
    - text: Undo liking {title}
  utter_undo_dislike:
    - text: Undo disliking {title}
  utter_undo_stars:
    - text: Undo rating {title}
  utter_undo_seen:
    - text: Undo marking {title} as {seen}
  utter_undo_save:
    - text: Undo saving {title}
  utter_undo_unsave:
    - text: Undo unsaving {title}
  utter_undo_remove:
    - text: Undo removing {title}
  utter_undo_several:
    - text: Undo {what}
  utter_undo_opinion:
    - text: my opinion of {title}
  utter_undo_opinions:
    - text: "{count} opinions"
  utter_undo_filters:
    - text: the change of filters
  utter_undone:
    - text: Undone. I've taken back {what}.
  utter_restored_stars:
    - text: "{title} has your {stars} out of 5 again."
  utter_import_stays:
    - text: An import can't be undone as a whole, so I've changed nothing. "My ratings" lets you change or remove any rating.
  utter_undone_opinions:
    - text: what you said of {titles}
  utter_undone_filters:
    - text: the change of filters
  utter_nothing_noted:
    - text: I've noted nothing from that. Name a {thing} that you loved or hated, or say "help" for more ideas.
  utter_nothing_noted_of:
    - text: I've noted nothing new about {titles}. You can say "I liked it", "not for me" or "save it".
  utter_nothing_changed_of:
    - text: '{title}: I still have "{opinion}". To remove that, say "forget what I said about {name}".'
  utter_which_title:
    - text: More than one {thing} fits "{name}". Which do you mean?
  utter_which_instead:
    - text: Do you mean one of these?
  utter_name_it:
    - text: Which {thing} do you mean? Please say that again with its title.
  utter_no_such_title:
    - text: I can't find "{name}" among my {things}.
  utter_no_such_title_nor_people:
    - text: I can't find "{name}" among my {things}. I know them by title, not by who made them.
  utter_lacks_theme:
    - text: I can't filter by "{name}", as nothing that I know of my {things} tells me that.
  utter_lacks_labels:
    - text: This catalogue doesn't say what its {things} are about, so for "{name}" I'm guessing from titles and from who likes what.
  utter_lacks_services:
    - text: I can't filter by "{name}", as I don't know what is streaming where. Each card's links can tell you.
  utter_lacks_english:
    - text: Sorry, I only understand English, so I may have missed what you asked for.
  utter_lacks_ages:
    - text: I can't filter by age, as this catalogue doesn't say what ages its {things} suit. Please check before you choose.
  utter_lacks_languages:
    - text: I can't filter by "{name}", as this catalogue doesn't have that among its languages.
  utter_lacks_prices:
    - text: I can't filter by price, as this catalogue has no prices.
  utter_lacks_years:
    - text: I can't filter by year, as this catalogue has no years.
  utter_lacks_minutes:
    - text: I can't filter by length, as this catalogue doesn't say how long {things} are.
  utter_lacks_people:
    - text: I can't filter by "{name}", as this catalogue doesn't say who made its {things}.
  utter_lacks_person:
    - text: I can't filter by "{name}", as nobody in this catalogue has that name.
  utter_lacks_exclusion:
    - text: I can't filter by "{name}" in that way, so I've left it out.
  utter_why_suggested:
    - text: "{title}: {why}."
  utter_why_not_suggested:
    - text: "{title} isn't one of my suggestions just now."
  utter_why_asked:
    - text: These aren't suggestions yet. People's tastes divide on them, so your answer tells me a lot.
  utter_why_in_general:
    - text: I suggest what is like your picks, and what those who choose as you do went on to like.
  utter_small_talk:
    - text: I'm better at suggestions than at small talk. Tell me something you loved, or carry on here.

  # Filters
  utter_lift_filter:
    - text: "Lift filter: {filter}"
  utter_filter_lifted:
    - text: "Lifted: {filter}."
  utter_nothing_fits:
    - text: 'Nothing fits all of this: {filters}. Try lifting "{filter}".'
  utter_nothing_left_filtered:
    - text: "I have no more {things} that fit: {filters}. Lift a filter to see more."
  utter_filter_not:
    - text: No {genre}
  utter_filter_age:
    - text: Suits age {age}
  utter_filter_not_theme:
    - text: Not "{name}"
  utter_filter_language:
    - text: In {name}
  utter_filter_not_language:
    - text: Not in {name}
  utter_filter_like:
    - text: Like {title}
  utter_filter_unlike:
    - text: Not like {title}
  utter_filter_year:
    - text: "From {low}"
  utter_filter_decade:
    - text: "{low}s"
  utter_filter_year_min:
    - text: "{low} or later"
  utter_filter_year_max:
    - text: "{high} or earlier"
  utter_filter_year_range:
    - text: "{low} to {high}"
  utter_filter_minutes_min:
    - text: At least {low} minutes
  utter_filter_minutes_max:
    - text: Up to {high} minutes
  utter_filter_minutes_range:
    - text: "{low} to {high} minutes"
  utter_filter_price_min:
    - text: From {low}
  utter_filter_price_max:
    - text: Up to {high}
  utter_filter_price_range:
    - text: "{low} to {high}"
  utter_price_from:
    - text: from {price}

  # Browsing
  utter_back:
    - text: Button
      buttons:
        - {title: Back, payload: /go_on}
  utter_ask_query:
    - text: What shall I look for? Type a title, a person, a genre, a theme or a plot.
      buttons:
        - {title: Never mind, payload: /go_on}
  utter_popular:
    - text: The most popular {things}, {first} to {last} of {total}.
  utter_popular_filtered:
    - text: The most popular {things} ({filters}), {first} to {last} of {total}.
  utter_found:
    - text: 'Found for "{query}": {first} to {last} of {total}.'
  utter_found_nothing:
    - text: 'I found nothing for "{query}".'
  utter_next_page:
    - text: Next page
  utter_previous_page:
    - text: Previous page
  utter_by_genre:
    - text: By genre
  utter_by_decade:
    - text: By decade
  utter_item_ratings:
    - text: "{title}: {mean} stars on average. Ratings: {count}."
  utter_item_likes:
    - text: "{title}. People who gave a verdict: {count}."
  utter_item_counts:
    - text: "{title}. People who chose it: {count}."
  utter_item_unrated:
    - text: "{title} is new here, and has no ratings yet."
  utter_item_unavailable:
    - text: It isn't available just now.
  utter_more_like_this:
    - text: More like this
  utter_new_in:
    - text: New in, with no ratings yet ({total} in all).
  utter_nothing_new:
    - text: Nothing is new in just now.
  utter_fact_director:
    - text: Director
  utter_fact_actor:
    - text: Cast
  utter_fact_author:
    - text: Author
  utter_fact_contributor:
    - text: By
  utter_fact_language:
    - text: Language
  utter_fact_age:
    - text: Suits
  utter_fact_keywords:
    - text: Keywords
  utter_fact_warnings:
    - text: Contains
  utter_from_age:
    - text: Age {age} and up
  utter_any_age:
    - text: All ages
  utter_provenance:
    - text: These notes are {how}.
  utter_credit_director:
    - text: Directed by {name}
  utter_credit_actor:
    - text: With {name}
  utter_credit_author:
    - text: By {name}
  utter_credit_contributor:
    - text: By {name}
  utter_tag:
    - text: "#{tag}"

  # Questions about an item
  utter_answer_plot:
    - text: "{title}: {value}"
  utter_answer_director:
    - text: "{title} was directed by {value}."
  utter_answer_author:
    - text: "{title} is by {value}."
  utter_answer_actor:
    - text: "{title} stars {value}."
  utter_answer_minutes:
    - text: "{title} is {value} minutes long."
  utter_answer_year:
    - text: "{title} came out in {value}."
  utter_answer_language:
    - text: "{title} is in {value}."
  utter_answer_price:
    - text: "{title} costs {value}."
  utter_answer_genre:
    - text: "{title} is listed under {value}."
  utter_answer_age:
    - text: "{title} suits {who}."
  utter_answer_age_yes:
    - text: "It should be fine: {title} suits {who}."
  utter_answer_age_no:
    - text: "Probably not yet: {title} suits {who}."
  utter_ages_from:
    - text: ages {age} and up
  utter_ages_all:
    - text: all ages
  utter_answer_warnings:
    - text: It contains {value}.
  utter_answer_has:
    - text: "Yes, {title} is marked {value}."
  utter_answer_lacks:
    - text: '{title} isn''t marked "{name}". It is marked {value}.'
  utter_answer_where:
    - text: I don't know where {title} is streaming or on sale. Its card's links may tell you.
  utter_answer_unknown:
    - text: I don't know that of {title}, as this catalogue doesn't say {what}.
  utter_compared:
    - text: "In order: {titles}."
  utter_compared_minutes:
    - text: "{title} ({value} minutes)"
  utter_compared_year:
    - text: "{title} ({value})"
  utter_compared_rating:
    - text: "{title} ({value} stars on average)"
  utter_not_compared:
    - text: I don't know that of {titles}.
  utter_asked_plot:
    - text: what it is about
  utter_asked_director:
    - text: who directed it
  utter_asked_author:
    - text: who wrote it
  utter_asked_actor:
    - text: who is in it
  utter_asked_minutes:
    - text: how long it is
  utter_asked_year:
    - text: when it came out
  utter_asked_language:
    - text: what language it is in
  utter_asked_price:
    - text: what it costs
  utter_asked_genre:
    - text: what genre it is
  utter_asked_age:
    - text: what ages it suits
  utter_asked_keywords:
    - text: what is in it

  # The person's own data
  utter_only_in_private:
    - text: That's personal. Please write to me in a private chat.
  utter_watchlist:
    - text: Your {watchlist}, latest first ({total} in all).
  utter_watchlist_empty:
    - text: Your {watchlist} is empty. Tap "Save" on any {thing} to add it.
  utter_picks:
    - text: From your {watchlist}, best first.
  utter_picks_none:
    - text: Your {watchlist} has nothing that you haven't {seen} or turned down.
  utter_picks_filtered:
    - text: "Nothing on your {watchlist} fits: {filters}."
  utter_ratings:
    - text: Your ratings, {order} ({total} in all).
  utter_ratings_found:
    - text: 'Your ratings for "{query}", {order} ({total} in all).'
  utter_ratings_found_empty:
    - text: 'None of your ratings fits "{query}".'
  utter_search_ratings:
    - text: Search my ratings
  utter_order_latest:
    - text: Latest
  utter_order_highest:
    - text: Highest
  utter_order_lowest:
    - text: Lowest
  utter_order_title:
    - text: A to Z
  utter_ordered_latest:
    - text: latest first
  utter_ordered_highest:
    - text: highest first
  utter_ordered_lowest:
    - text: lowest first
  utter_ordered_title:
    - text: from A to Z
  utter_ratings_empty:
    - text: You haven't rated anything yet.
  utter_clear_ratings:
    - text: Remove your ratings, likes and marks ({total} in all)? Your {watchlist} stays. That can't be undone.
      buttons:
        - {title: "No", payload: /go_on}
        - {title: "Yes", payload: /confirm_clear_ratings}
  utter_ratings_cleared:
    - text: Done. I've removed your ratings, likes and marks.
  utter_clearing_stays:
    - text: I can't bring back ratings that you have cleared.
  utter_you_rated:
    - text: You gave it {stars} of 5
  utter_you_like:
    - text: You like it
  utter_you_dislike:
    - text: Not for you
  utter_you_saw:
    - text: You know it already
  utter_taste_decade:
    - text: the {decade}
  utter_taste_likes:
    - text: You lean towards {words}.
  utter_taste_dislikes:
    - text: You seem less keen on {words}.
  utter_taste_liked_titles:
    - text: You go for the likes of {words}.
  utter_taste_disliked_titles:
    - text: You're less keen on the likes of {words}.
  utter_taste_unknown:
    - text: I can't tell yet. Answer a few questions, or tell me what you like.
  utter_import:
    - text: Send me your export from Letterboxd (the zip), IMDb or Goodreads (a CSV), of up to {megabytes} MB.
  utter_import_films:
    - text: Send me your export from Letterboxd (the zip) or IMDb (a CSV), of up to {megabytes} MB.
  utter_import_books:
    - text: Send me your export from Goodreads (a CSV), of up to {megabytes} MB.
  utter_import_no_file:
    - text: No file came with that.
  utter_import_failed:
    - text: "I couldn't import that. {cause}"
  utter_import_counts:
    - text: "Of {total} in that file, {matched} matched: {counts}."
  utter_import_no_match:
    - text: Of {total} in that file, none matched.
  utter_import_rated:
    - text: "{count} rated"
  utter_import_liked:
    - text: "{count} liked"
  utter_import_seen:
    - text: "{count} {seen}"
  utter_import_saved:
    - text: "{count} saved"
  utter_import_not_found:
    - text: I couldn't find {count}.
  utter_import_replaced:
    - text: The file replaces what you had said of {count}.
  utter_import_kept:
    - text: For {count}, I kept what you have told me since.
  utter_import_nothing_new:
    - text: Nothing was new, so nothing has changed.
  utter_import_more:
    - text: and {count} more
  utter_import_unmatched:
    - text: Not in this catalogue ({count})
  utter_import_skipped:
    - text: Left out ({count})
  utter_settings:
    - text: What would you like to change?
      buttons:
        - {title: Change method, payload: /change_method}
        - {title: Set the scene, payload: /set_context}
        - {title: Change my name, payload: /change_name}
        - {title: Link another chat, payload: /offer_link}
        - {title: Import ratings, payload: /import_ratings}
        - {title: Export my data, payload: /export_data}
        - {title: Forget me, payload: /forget_me}
  utter_privacy:
    - text: |-
        I keep what you send me, your answers, ratings and lists, and any friends, routes and study answers. On Telegram I also keep your account's number and first name.
        I use them to choose for you. Friends see only what you share with them, and a room sees your name and vote. Whoever runs me can read all of it.
        In a private chat, /settings lets you export everything, or have it deleted.
  utter_export:
    - text: Here is everything that I have stored about you.
  utter_ask_new_name:
    - text: What shall others call you? Type a name.
      buttons:
        - {title: Never mind, payload: /go_on}
  utter_renamed:
    - text: Others now see you as {name}.
  utter_forgotten:
    - text: Done. I've deleted everything about you.
  utter_forget:
    - text: Delete your ratings, {watchlist}, friends, routes, study answers and chats, here and in any linked chat? That can't be undone.
      buttons:
        - {title: "No", payload: /go_on}
        - {title: "Yes", payload: /confirm_forget}

  # Linking two chats
  utter_link_offer:
    - text: |-
        To share one profile with another chat of yours, send this there:
        /link {code}
        It works once, for {minutes} minutes. I'll then ask you to confirm in both chats.
      buttons:
        - {title: Cancel, payload: '/refuse_link{{"link": "{link}"}}'}
  utter_link_confirm:
    - text: |-
        Share one profile with {other}? Both chats will then use all your ratings. A friend will see them only if all were shared with that friend before.
        Say yes only if that chat is your own and shows the number {number} too.
      buttons:
        - {title: "No", payload: '/refuse_link{{"link": "{link}"}}'}
        - {title: "Yes", payload: '/confirm_link{{"link": "{link}"}}'}
  utter_channel_web:
    - text: a web chat
  utter_channel_telegram:
    - text: a Telegram chat
  utter_channel_terminal:
    - text: a terminal
  utter_link_waiting:
    - text: Thanks. Now confirm in the other chat too.
  utter_link_done:
    - text: Linked. Both chats now share one profile.
  utter_link_refused:
    - text: The link was called off, so nothing has changed.
  utter_link_gone:
    - text: That link has been used or has expired. Say "link" for a new one.
  utter_link_own:
    - text: Send that in your other chat, not in this one.

  # The label of the button for each intent, where an action offers it.
  utter_labels:
    - text: Labels
      buttons:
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
        - {title: Skip, payload: /skip}
        - {title: Leave my history out, payload: /leave_history_out}
        - {title: Use my history, payload: /use_history}
        - {title: Choose together, payload: /together}
        - {title: Most popular, payload: /browse}
        - {title: New in, payload: /new_in}
        - {title: Search, payload: /search, role: search}
        - {title: My taste, payload: /show_taste}
        - {title: Friends, payload: /show_friends}
        - {title: Invite a friend, payload: /invite_friend}
        - {title: What matters to me, payload: /show_contextuality}
        - {title: My ratings, payload: /show_ratings}
        - {title: "My {watchlist}", payload: /show_watchlist}
        - {title: "Pick from my {watchlist}", payload: /pick_from_watchlist}
        - {title: Import ratings, payload: /import_ratings}
        - {title: Export my data, payload: /export_data}
        - {title: Forget me, payload: /forget_me}
        - {title: Link Telegram, payload: /offer_link}
        - {title: Help, payload: /help}

  # Telegram
  utter_telegram_text_only:
    - text: I can only read text and buttons, locations and files.
  utter_telegram_too_long:
    - text: That's too long for me. Please keep it to {most} characters.
  utter_telegram_anonymous:
    - text: I can't tell anonymous members apart. Please write as yourself.
  utter_telegram_foreign_button:
    - text: That's someone else's. Tap "Answer my questions" for your own.
  utter_telegram_best_so_far:
    - text: The best so far
  utter_telegram_remaining:
    - text: "{count} left"
  utter_telegram_open_card:
    - text: Tap a number for more.
  utter_telegram_verdicts:
    - text: "{loved} gives 5 stars."
  utter_telegram_favourite:
    - text: Tap a side, or the number that decides it.
  utter_telegram_duration:
    - text: "{minutes} min"
  # Shorter titles for keys that share a row.
  utter_telegram_labels:
    - text: Labels
      buttons:
        - {title: Undo answer, payload: '/undo{{"note": "answer"}}'}
  utter_telegram_facets:
    - text: Find more by
  utter_telegram_add_to_group:
    - text: Add to a group
  utter_telegram_other_options:
    - text: Options
  utter_telegram_back:
    - text: Back
  utter_telegram_share:
    - text: Invite people
  utter_telegram_short_description:
    - text: Finds a {thing} you'll like in five taps, alone or with your group.
  utter_telegram_description:
    - text: I find a {thing} you'll like in five taps. Add me to a group, and I'll find one for all of you.
