version: "3.1"

nlu:
  - intent: show_friends
    examples: |
      - friends
      - my friends
      - show my friends
      - show me my friends
      - list my friends
      - who are my friends
      - whose taste predicts mine
      - whose taste is like mine
      - who has my taste
      - who has the same taste as me
      - which friend is most like me
      - which of my friends should I listen to
      - compare me with my friends
      - what do my friends like
      - manage my friends
      - remove a friend
      - unfriend someone
      - end a friendship
      - stop sharing my ratings
      - share my ratings with a friend
      - turn off a friend's influence
      - friend requests
      - who is most like me
      - who can see my ratings
      - can my friends see what I rated
      - stop sharing
      - stop sharing with Alex
      - don't share my ratings with Jo
      - hide my ratings from Priya
      - share my ratings with Kim
      - let Omar see my ratings
      - unfriend Lee
      - remove Chris as a friend
      - turn Nina up
      - turn up Luis
      - turn Dan off
      - turn off Mei
      - mute Pat
      - what does Ravi like
      - what has Eva rated
      - how does my taste compare with Ian's

  - intent: invite_friend
    examples: |
      - invite a friend
      - invite friends
      - invite my friend
      - invite someone
      - add a friend
      - add friend
      - add a new friend
      - can I add my sister as a friend
      - I want to invite a friend
      - how do I add friends
      - give me an invite link
      - make a friend link
      - send an invitation
      - connect with a friend
      - add my friend Sam

  - intent: cancel_invitations
    examples: |
      - cancel my invitation
      - cancel my invitations
      - cancel the invite
      - cancel my friend link
      - revoke my invitation
      - revoke the invite link
      - delete my invite link
      - disable the friend link
      - take back my invitation

  - intent: show_item
    examples: |
      - what did my friends think of _title_
      - do my friends like _title_

  - intent: tell_taste
    examples: |
      - my mum is mad about _title_
      - my brother is really into _title_
      - my dad watched _title_ and liked it
      - a friend saw _title_ and hated it
      - my cousin read _title_ and adored it

  - intent: go_on
    examples: |
      - no thanks
