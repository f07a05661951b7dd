version: "3.1"

rules:
  - rule: show the watchlist
    steps:
      - intent: show_watchlist
      - action: action_show_watchlist

  - rule: pick from the watchlist
    steps:
      - intent: pick_from_watchlist
      - action: action_pick_from_watchlist

  - rule: show ratings
    steps:
      - intent: show_ratings
      - action: action_show_ratings

  - rule: show taste
    steps:
      - intent: show_taste
      - action: action_show_taste

  - rule: ask for a file to import
    steps:
      - intent: import_ratings
      - action: action_ask_for_file

  - rule: import a file
    steps:
      - intent: file_received
      - action: action_import_file

  - rule: export
    steps:
      - intent: export_data
      - action: action_offer_export

  - rule: ask before forgetting
    steps:
      - intent: forget_me
      - action: action_ask_to_forget

  - rule: forget
    steps:
      - intent: confirm_forget
      - action: action_forget
