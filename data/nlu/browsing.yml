version: "3.1"

nlu:
  - intent: browse
    examples: |
      - most popular
      - the most popular
      - show the most popular
      - what's popular
      - the popular list
      - top list
      - the charts
      - browse
      - browse the catalogue
      - let me browse
      - show the catalogue
      - explore
      - list everything

  - intent: search
    examples: |
      - search
      - search the catalogue
      - I want to search
      - let me search
      - look something up
      - find a title
      - search by title
      - can I search

  - intent: show_item
    examples: |
      - details
      - show details
      - more details
      - open it
      - more information
      - info
