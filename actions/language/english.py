"""The English grammar that the reader knows. What words mean of items is in recommender/meaning.

Words are plain: lower case, without apostrophes, and with a space for a hyphen. Commas separate
phrases, and "{a|b|} c" stands for "a c", "b c" and "c". Where phrases overlap, the longest wins.
"""

_NOUNS = "{movie|film|flick|book|novel|story|stories|movies|films|flicks|books|novels}"
_NOT = "{cant|couldnt|cannot|can not|could not}"
_MY = "{my|our|his|her|your}"
_EVERY_BIT = "every {minute|second|moment|page|bit} {of|}"
_ME = "{me|us}"
_BORE = """{bore|bores|bored|annoy|annoys|annoyed|irritate|irritates|irritated|disappoint|
    disappoints|disappointed|depress|depresses|disgust|disgusts|disgusted|exhaust|exhausts|irk|irks|
    bug|bugs|bother|bothers|repel|repels|sicken|sickens|upset|upsets|scare|scares|frighten|
    frightens|terrify|terrifies|lose|loses|lost}"""
_HEARSAY = """heard, hear, supposed, supposedly, apparently, allegedly, reportedly, meant to be,
    said, says, told, tells, thinks, reckons, claims, they say, according to, reviews, read that,
    {rumour|rumor|word} {has it|is}"""

# By the name of their `Kind`.
CUES = {
    "LIKE": f"""like, liked, likes, love, loved, loves, loving, luv, luved, luvd, adore, adored,
        adores, enjoy, enjoyed, enjoys, enjoying, dig, dug, prefer, preferred, admire,
        {{fan|fans|fond}} of, {{big|huge|massive|}} fan, obsessed {{with|}}, hooked on,
        {{im|am|really|so|very|totally|big|more|super}} into, keen on, {{crazy|mad|nuts}} about,
        partial to, sucker for, soft spot for, in love with, impressed {{by|with}}, care for,
        cared for, care much for, get into, get on with, thumbs up {{for|to|on|}}, 👍, ❤, 😍, 🔥,
        blown away {{by|}}, {_NOT} get enough of, {_NOT} stop {{watching|reading|laughing at}},
        never {{get|got}} {{tired|sick|bored}} of, never tire of, nothing beats, cant beat,
        {{highly|would}} recommend, so {{do|did}} i, swear by, {{big|}} yes to,
        could {{watch|read|rewatch}}, had a blast {{with|watching}}, {{see|get}} the appeal of,
        {{get|got|understand|understood}} the hype {{about|around|for|over|with|}},
        {{vibe|vibed|click|clicked|connect|connected}} with,
        think much of, cant say enough {{good things|}} about, {_NOT} go wrong with,
        who {{doesnt|does not|didnt}} {{like|love}}, {{loved|enjoyed}} {_EVERY_BIT}""",
    "DISLIKE": f"""hate, hated, hates, hating, dislike, disliked, dislikes, loathe, loathed, detest,
        detested, despise, despised, {_NOT} {{stand|bear|stomach|abide|finish|handle|do}},
        {_NOT} {{even|}} {{get|sit|make it}} through,
        {{didnt|never}} {{even|}} {{finish|finished}},
        {{sick|tired|bored}} of, fed up {{with|of}}, bored {{by|with}}, walked out {{of|on}},
        {{disappointed|underwhelmed|let down}} {{by|with|in}}, gave up on, turned off, switched off,
        fell asleep {{halfway|half way|}} {{during|in|watching|through|reading|to}}, slept through,
        regret {{watching|seeing|reading}}, thumbs down {{for|to|on|}}, 👎, 🤮, 💩, 😴,
        not {{really|}} {{into|big on|interested|interested in}}, no interest in,
        {{hard|i|ill}} pass on,
        {{wasnt|isnt|never|was never|never been}} {{really|}} {{into|big on}}, no to, no more,
        never again, could {{do|have done}} without,
        {{wish id|wish i had|wish i}} never {{seen|watched|saw}}, hated {_EVERY_BIT},
        no way {{am i|im}} {{watching|reading|seeing}},
        {{dont|never}} {{get|understand|see}} why {{people|everyone|anyone}} {{like|love}}{{s|}}""",
    "GOOD": f"""good, great, amazing, awesome, excellent, fantastic, brilliant, wonderful, superb,
        incredible, perfect, perfection, beautiful, lovely, terrific, outstanding, phenomenal, fun,
        epic, cool, nice, fab, fabulous, marvellous, marvelous, magnificent, stunning, gorgeous,
        spectacular, flawless, genius, gold, delightful, charming, adorable, cute, sweet, moving,
        touching, gripping, riveting, captivating, entertaining, enjoyable, impressive, powerful,
        timeless, unforgettable, legendary, iconic, underrated, dope, lit, fire, ace, class, solid,
        stellar, exceptional, sublime, best, greatest, better, goat, the bomb, a blast, a banger,
        a gem, a joy, a treat, a delight, a riot, classic, {{absolute|total|all time}} classic,
        my top {{3|5|10|three|five|ten|}},
        masterpiece, {{favourite|favorite|fave|fav}}, {{favourites|favorites|faves|favs}},
        top {{notch|tier|3|5|10|three|five|ten}}, mind blowing, rocks, rocked, rules, ruled, slaps,
        holds up, blew {{me away|my mind}}, {{crack|cracks|cracked}} me up, never gets old, ftw,
        funniest,
        coolest, cutest, sweetest, finest, hysterical, breathtaking, heartwarming, witty, inspiring,
        addictive, compelling, thought provoking, unreal, insane, a page turner,
        {{did|does|do}} {{it|much|anything}} for me, {{work|works|worked}} for me, comfort {_NOUNS},
        {{grab|grabbed|impress|impressed|hooked|moved}} me,
        {{interest|interests|fascinate|fascinates|appeal to|appeals to}} me,
        had me {{hooked|in stitches}},
        my {{thing|jam|cup of tea|style|taste|type|bag|scene|number one|go to}},
        my {{kind|sort|type}} of, up my {{street|alley}}, worth {{it|watching|reading}},
        live up to the hype, {{so|too|any}} good, guilty pleasure, must {{see|watch|read}},
        changed my life, {{stuck|stayed|stays|resonated}} with me, {{spoke|speaks}} to me, sick,
        rad, wicked, goated, elite, immense, masterful, mesmerizing, mesmerising, haunting,
        remarkable, a {{knockout|triumph|winner|hoot}}, chefs kiss, {{floored|wowed|amazed}} me,
        {{won|wins}} me over, {{stole|has}} my heart, hits different, {{kicks|kicked}} ass,
        aged {{well|like wine}}, well {{done|made|acted|written|directed}},
        peak {{cinema|}}, gets me every time, in a good way,
        had me {{dying|laughing|gripped|glued|on the edge of my seat}}""",
    "BAD": f"""bad, awful, terrible, horrible, dreadful, boring, dull, tedious, rubbish, trash,
        garbage, crap, crappy, shit, lame, stupid, dumb, meh, mid, mediocre, overrated, overhyped,
        disappointing, disappointment, letdown, let down, worst, worse, poor, weak, pointless,
        annoying, unwatchable, unreadable, unbearable, atrocious, abysmal, painful, pretentious,
        cringe, cringey, bland, forgettable, underwhelming, lousy, horrid, horrendous, ugh, yuck,
        a {{mess|bore|drag|slog|snooze|chore|dud|flop|disaster|joke}}, snoozefest,
        dumbest, stupidest, dullest, weakest, predictable, ridiculous, insufferable, dire, naff,
        waste of, waste of {{my|}} {{time|money}}, sucks, sucked, suck, stink, stinks, stank, blows,
        dragged, {{fall|falls|fell}} flat, {_BORE} {{the hell out of|the life out of|}} {_ME},
        {{let|lets}} {_ME} down, {{leave|leaves|left}} {_ME} cold, {{do|did|does}} nothing for me,
        {{put|puts|send|sends|sent}} {_ME} to sleep, {{put|puts|turn|turns|piss|pisses}} {_ME} off,
        {{freak|freaks|creep|creeps|stress|stresses|gross|grosses|weird|weirds}} {_ME} out,
        {{get|gets|got}} on {_MY} nerves, {{drive|drives|drove}} {_ME} {{nuts|mad|crazy|insane}},
        {{do|does|did}} my head in, {{bring|brings|get|gets}} {_ME} down,
        {{not|isnt|wasnt|arent|werent}} {{really|}} for me,
        {{give|gives|gave}} {_ME} {{nightmares|anxiety|a headache|the creeps|the ick}},
        {{make|makes|made}} {_ME} {{sick|cringe|yawn|gag|anxious|want to die}},
        {{make|makes|made}} my skin crawl, aged {{badly|poorly}}, a {{train wreck|trainwreck}},
        dumpster fire, appalling, pathetic, laughable, tiresome, drivel, dreck, shite, wack""",
    "NOT": """not, no, never, dont, didnt, doesnt, isnt, wasnt, arent, werent, havent, hasnt, hadnt,
        cant, cannot, couldnt, wont, wouldnt, shouldnt, aint, neither, nor, none, non, without,
        except, hardly, barely, less, yet to, {anything|everything|all} {but|except},
        {apart|aside} from, other than, avoid, avoiding, exclude, excluding, skip, minus, zero,
        {leave|keep|filter|rule|cut} out, stop {showing|suggesting}, enough {with|of},
        {stay|keep} away from, steer clear of, spare me, far from, not so much""",
    "NOTHING": "nothing, nothin",
    "SEEN": """seen, saw, see, watched, rewatched, watch, read, reread, finished, caught,
        {already|i} know, know already""",
    "WANT": """want, wanna, wants, wanted, need, fancy, crave, craving, {looking|look|hoping} for,
        {would|id|wed} {really|} {like|love|prefer|enjoy|rather}, mood {for|}, feel like,
        feeling {like|}, {up|down} for, {give|show|get|find|send|bring} {me|us}, gimme, hit me with,
        recommend, suggest, recommendations, suggestions, recs, {how|what} about, please, pls, plz,
        only, lets {do|try|have|go with|go for}, {go|stick} {with|for|to}, switch to, make it,
        make that, change {it|that} to, keep it,
        {it|} {has|have|needs|got} to be, {it|} {should|must} be, {as|so} long as {its|},
        make sure {its|}, wouldnt mind, could {use|go for}, instead, tonight, im after, why not,
        {would|could} be {good|great|nice|fun|perfect}, sounds {good|great}, preferably, ideally,
        to {watch|see|read}, {can|could} {i|we} {get|have|watch|see}, got any, in the mood,
        {was|am|were|} thinking {about|of}, {was|were} thinking, {could|can} do with""",
    "SOME": "something, somethin, smth, sth, anything, some, any, stuff, more, another, any decent",
    "SIMILAR": f"""similar {{to|}}, more like, such as, along the lines of, reminiscent of,
        in the {{style|vein|spirit}} of, {{reminds|remind}} me of, comparable to, akin to, close to,
        {{in the|}} same {{vibe|vibes|vein|feel|style|spirit|kind of thing}} as, a la,
        if i {{like|liked|love|loved|enjoyed}}, {_NOUNS} like""",
    "ABOUT": """about, how long is, {who|whos} {stars|acts|plays|starred} in, when {did|was},
        {cast|director|author|length|runtime} of,
        {info|information|details|more} {on|of|for}, plot of, summary of, describe,
        add, save, put, bookmark, {search|search for}, find, look up, lookup, open, why, rate,
        rated, give, gave, mark, take, pick, choose, {who|whos} {directed|wrote|made|is in|in},
        called, titled, named, meant, unsave, unrate, hide, watchlist, one with, trailer {for|of},
        where {can|could|do} {i|we} {watch|see|read|get|find|buy|rent|stream|borrow},
        where to {watch|get|buy|rent|stream}""",
    "EXAMPLE": "especially, particularly, for example, for instance, including, namely, eg",
    "OLD": """old, older, oldest, oldie, oldies, old school, classics, original, vintage,
        {old|older|original} one""",
    "NEW": """recent, newer, newest, latest, modern, remake {of|},
        {new|newer|newest|recent|latest} one, new {release|releases|movies|films|books}""",
    "BLEND": """meets, {cross|mix|mixture|blend|combination} {between|of}, {crossed|mixed} with,
        somewhere between, halfway between""",
    "SERVICE": """netflix, hulu, {amazon|} prime {video|}, amazon, disney {plus|+}, hbo {max|},
        apple tv, paramount {plus|+}, peacock, iplayer, mubi, tubi, youtube, streaming,
        to stream, kindle unlimited, audible""",
    "SHORT": "quick read, short, shorter",
    "LONG": "long, longer, lengthy",
    "IS": "is, was, are, were, be, been, has been, remains, gets, is probably",
    "THINK": "think, thought, found, reckon, felt, say, consider, believe",
    "ME": """i, im, ive, id, we, weve, we {both|all}, {both|all} of us,
        {me|myself} and {my|the} {wife|husband|partner|kids|son|daughter|brother|sister|friends}""",
    "OTHERS": f"""you, u, youre, youve, he, she, hes, shes, everyone, everybody, people, critics,
        reviewers, imdb, rotten tomatoes,
        someone, somebody, nobody, who, {_MY} {{wife|husband|partner|girlfriend|boyfriend|gf|bf}},
        {_MY} {{friend|friends|mate|roommate|boss|ex|family|parents|mum|mom|mother|dad|father}},
        the {{kids|wife|critics}}, a {{friend|mate|colleague|coworker}} {{of mine|}},
        {_MY} {{colleague|coworker|teacher|neighbour|neighbor|flatmate|best friend|uncle|aunt}},
        {_MY} {{nan|gran|granny|grandad|grandmother|grandfather|niece|nephew|hubby|fiance|bro|sis}},
        {_MY} {{kid|kids|children|son|daughter|brother|sister|grandma|grandpa|cousin}}""",
    "MAYBE": _HEARSAY
    + """, must be, how {good|bad} is,
        {look|looks|looked|sound|sounds|sounded|seem|seems|seemed} {like|}, might, may, would,
        will, ill, well {watch|see}, should, could, hope, hoping, wish, whether, wonder, wondering,
        gonna, going to,
        {not sure|dont know|dunno|no idea|cant remember|dont remember} {if|whether|},
        if, expected, expecting, {want|wanted|tried|trying} to {like|love|enjoy}, used to, bet,
        probably, trailer, cant wait, {do|did} i, thought {id|i would},
        {good|great|nice|excellent} {suggestion|recommendation},
        {wouldnt|cant|wont} say {that|} i {love|loved|hate|hated}""",
    "FINE": """fine, ok, okay, alright, all right, allowed, allow, acceptable, dont mind, include,
        bring back, decent, average, so so""",
    "LIFT": """drop, remove, lift, clear, forget, forget about, ditch, scrap, scratch, cancel,
        delete, get rid of, take off, never mind, nevermind, not {just|only|necessarily},
        {it|} {doesnt|does not|dont} {have|need} to be, {doesnt|does not} matter, no need for,
        dont care about, stop filtering""",
    "BY": """by, starring, featuring, {directed|written|made} by, director, actor, actress,
        author""",
    "WITH": "with, from",
    "TOO": "too, way too, far too",
    "THAN": "than, over, {more|rather} than, compared to, as much as, unlike, instead of",
    "ALSO": "also, as well, plus, additionally",
    "AND": "and, n, as well as, &, +, /, so was, so is, same {for|with|goes for}, ditto",
    "OR": "or",
    "BUT": "but, though, although, tho, however, whereas, while, yet",
    "STOP": "because, cause, cos, since, then, so now",
    "NOUN": f"""{_NOUNS}, ones, genre, title, titles, series, trilogy, franchise, version, filter,
        sequel, sequels""",
    "IT": "it, its, that, thats, this, {that|this} one",
    "THEM": "them, they, theyre, those, these, both, {all|both|either} of {them|those|these}",
    "ARTICLE": "the, a, an, my, your, our, his, their, {some|a few|one|two|three} of {my|our}",
    "FILLER": """to, of, in, on, at, for, as, up, out, off, down, so, very, really, quite, pretty,
        just, still, even, ever, always, already, again, all, much, lot, a lot, lots, bit, a bit,
        a little, kinda, sorta, {kind|sort} of, absolutely, totally, definitely, def, yea, yess, ha,
        hm, ooh, aw, ty, yo, extremely, incredibly, insanely, truly, super, honestly, actually,
        simply, rather, literally, seriously, completely, utterly, personally, recently, finally,
        mostly, usually, generally, most, such, one, either, well, damn, freaking, fucking,
        am, do, did, does, have, has, had, can, get, got, go, me, us, her, him, mine, what, whats,
        which, when, where, how, there, theres, here, now, today, yesterday, maybe, perhaps, else,
        other, others, own, yes, yeah, yep, yup, nope, nah, oh, ah, um, uh, hmm, wow, lol, lmao,
        haha, omg, btw, tbh, imo, ngl, idk, fyi, hi, hello, hey, bye, thanks, thx, thank you,
        cheers, sorry, man, dude, bro, mate, sure, right, left, back, help, next, stop, start, undo,
        results, made, released, published, written,
        {came|come} out, {caught|catch} up, lets, goodbye, thatll,
        {the|your|those|these} {suggestion|recommendation}{s|},
        based, after all, at all, of all time, all time,
        at first, not gonna lie, no {doubt|joke|lie|wait|thanks|problem},
        {would|id|must|have to|gotta} say, {would|id} {give|rate}, you know, i mean, my bad,
        good {morning|afternoon|evening|night|old}, {year|years|yr} old, big group,
        {this|last|the other} {night|evening|week|weekend|month|year|time|day|summer|morning},
        {many|several|so many|a hundred|a million} times, twice, once, ago, years ago, anyway,
        {give|gave|pick|put|open|save} up, my history, history {on|off}, {watch|reading} list,
        happen, happens, happened, at some point, some day, someday, sometime, whatever,
        jk, {just|only} {kidding|joking}, nvm, bruh, fr, lowkey, tonite, {last|the other} nite,
        the {crap|shit|hell|life} out of {me|us}, the {first|second} half of,
        night night, laughably, by the way, never {fails|failed} to""",
}

SHORTHAND = {
    "w": "with",
    "rly": "really",
    "rlly": "really",
    "gr8": "great",
    "gud": "good",
    "b4": "before",
    "abt": "about",
    "wuz": "was",
    "dnt": "dont",
    "didint": "didnt",
    "nvr": "never",
    "teh": "the",
    "thru": "through",
    "ppl": "people",
    "prob": "probably",
    "probs": "probably",
    "prolly": "probably",
    "bc": "because",
    "cuz": "because",
}

# Names that are more often something else. Each counts as a title only when written like one.
PRONOUNS = "it, her, him, them, you, me, us, that, this, they, one, both, everything, anything"
FIRST_NAMES = """adam, alex, alice, amy, angela, anna, arthur, ben, bobby, charlie, chris, claire,
    daniel, dave, david, eddie, emily, emma, eve, frank, george, gloria, hannah, harry, helen, jack,
    james, jane, jennifer, jim, joe, john, julia, julie, kate, kevin, laura, lucy, maria, mary, max,
    michael, mike, paul, peter, rachel, robin, sam, sarah, steve, sylvia, tim, tom"""
SAYINGS = """i love you man, good night and good luck, one day, the end, thats life, so what,
    life is {good|beautiful|sweet}, good {time|times}, home alone, take that, no doubt, why not,
    merry christmas, happy {christmas|new year|birthday|holidays}, good {morning|luck}"""
# What people remark on in their own day. As a title, each needs more than a verdict beside it.
DAILY = """air airport baby beach bed birthday book boy breakfast bus cake cat chocolate christmas
city coffee cold commute concert date day dentist dinner doctor dog exam family flight food
football friday game garden girl gym holiday home homework hotel house internet interview job
journey kid lecture life london lunch match meal meeting monday morning music neighbor neighbour
news night office paris park party phone pizza rain restaurant ride road room run saturday school
sea service shift sleep snow spider spring storm summer sun sunday sunshine tea teacher test traffic
train trip vacation visit walk war weather wedding week weekend wind wine winter work
zoo route popcorn"""
# Names that have a capital whatever they mean, and are better known than any title that bears them.
PROPER = """
    africa, alaska, america, amsterdam, argentina, asia, athens, atlanta, australia, austria,
    bali, bangkok, barcelona, beijing, belfast, belgium, berlin, boston, brazil, britain, brooklyn,
    budapest, cairo, california, canada, chicago, china, colorado, copenhagen, cuba, dallas,
    denmark, detroit, dubai, dublin, edinburgh, egypt, england, europe, florence, florida, france,
    germany, greece, havana, hawaii, holland, hollywood, hong kong, houston, iceland, india,
    ireland, israel, istanbul, italy, jamaica, japan, jerusalem, kansas, kenya, korea, las vegas,
    lisbon, liverpool, london, los angeles, madagascar, madrid, manchester, manhattan, melbourne,
    memphis, mexico, miami, milan, montana, montreal, morocco, moscow, mumbai, munich, naples,
    nashville, nebraska, new {orleans|york|york city|zealand}, norway, oklahoma, oslo, oxford,
    paris, peru, philadelphia, phoenix, poland, portugal, prague, rio, rome, russia,
    san {diego|francisco}, scotland, seattle, shanghai, singapore, spain, stockholm, sweden,
    switzerland, sydney, texas, thailand, tokyo, toronto, turkey, tuscany, vancouver, vegas, venice,
    vienna, vietnam, wales, washington, {mon|tues|wednes|thurs|fri|satur|sun}day{s|}, january,
    february, march, april, june, july, august, september, october, november, december, christmas,
    easter, halloween, thanksgiving, english, french, spanish,
    facebook, google, instagram, netflix, twitter"""
# Beside one of those, these show that it is the place.
TRAVEL = """there, city, town, country, place, live, lived, living, moved, visit, visited, visiting,
    trip, flight, holiday, vacation, honeymoon, weather, food, hometown, born, grew"""
MEANT, MIDDLING, BEATS = "meant", "decent", ">"  # "I meant Heat"; "a decent comedy"; "Jaws > Alien"
HEARSAY, YOU, OBJECTS = _HEARSAY, "you, u", "me, us, my, our"
POSSESSIVES, EXCLAIMS, AT = "my, our, your, their", "what, such", "at, in"
BEFORE_NAMES = "every, each, whole, entire, first, early, real, main, disney, pixar, marvel"
# "Not in the mood for Heat" and "no Heat please" say nothing of whether it is liked.
FOR_NOW = "mood, feel, feeling, fancy, tonight, today, now, up, please, pls, plz"
MORE_OF = "more of"  # "I saw Barbie, more of that please"
REFUSALS = """no to, no more, not {really|} {interested|interested in}, no interest in,
    {hard|i|ill} pass on"""
NIGHT = "night"  # "a horror night" is a wish, as "a history exam" is not
JOINTS, NOT_IN_NAMES = "for, from, vs, versus", "free, real, ages, years, work, memory, beginning"
INDEFINITE = "a, an"
OF = "of"  # "Revenge of X" is not X
HERE_AND_NOW = "today, outside, here, now"  # "the heat is awful today"
PREFERS, OVER = "prefer, preferred", "to"  # "I prefer Casino to Scarface"
WELL_WISHING = "enjoy"  # with no subject: "enjoy the holiday"
YES, NO = "yes, yeah, yep", "no thanks, nope, nah"  # verdicts, straight after a title
CONSEQUENCE = "so, now, maybe, perhaps"  # "liked Unforgiven so a western"
ABBREVIATIONS = "vs mr mrs ms dr st jr vol bros"
OWN_WORDS = "catalogue, invitation, quiz, bot, adaptive, rewatch"  # everyday here, if not elsewhere
HABITS = "watch, read"  # "I don't watch horror"
HABIT_ENDINGS = ("s", "ing")  # "I hate ads" is not about a title
NO_NAME_ENDINGS = ("s", "ing", "ed", "ly")  # "Pixar's Toy Story", "loved watching Toy Story"
ELIDED_IS = "s"  # "Zoolander's hilarious"
GERUND = "ing"
PERSONAL = "her, him"
WHAT_IS, ABOUT = "is, was, whats", "about"
PLURAL_IS, NEGATED_IS = "are, were", "isnt, wasnt"
PAST = "saw, seen, was, read, dug"  # and whatever ends in "ed"
PAST_NOT = "didnt"
PAST_ENDING, THIRD_PERSON_ENDING, PLURAL_ENDING = "ed", "s", "s"
LIKE, THE, WHEN = "like", "the", "in"  # "saw it in 1998" does not date the film
INSIDE_NAMES = "of, the, in, to, de, van, von, del"

# Phrases for genres that are more than another name for one. See senses.toml for those.
GENRE_PHRASES = {
    "{romcom|romcoms}, rom {com|coms}": ("romance", "comedy"),
    "dramedy": ("drama", "comedy"),
    "{a|good|some} {laugh|laughs}, to laugh, {make|makes|made} {me|us} laugh": ("comedy",),
    "to be scared, {to|that will|thatll} scare me": ("horror",),
    "live action": ("animation",),
    "for {adults|grown ups|grownups}": ("children",),
    f"""{{kids|kid|childrens|children|family}} {_NOUNS}, {{kid|child|family}} {{friendly|oriented}},
        for {{the|my|our|little|young|}} {{kids|children|kid}}, for the {{whole|}} family,
        {{for|with}} {{my|our|a|the}} {{little one|little ones|child}}, family {{movie|film}} night,
        {{family|the kids|my kids|kids}} can {{watch|enjoy|read}}, kids stuff""": ("children",),
}
# The catalogue's own languages count too.
LANGUAGES = {
    "chinese": ("Chinese", "Mandarin", "Cantonese"),
    "foreign, foreign language, subtitles, subtitled, world cinema": ("English",),
}
OPPOSITE = """live action, for {adults|grown ups|grownups}, foreign, foreign language, subtitles,
    subtitled, world cinema"""
AGES = {
    "toddler, toddlers, preschooler": 4,
    "{g|u} rated, rated {g|u}": 6,
    "pg {rated|}, rated pg, tween, preteen": 10,
    "{rated|} pg 13 {rated|}, pg13": 13,
    "for {a|my|our|} {teen|teens|teenager|teenagers}, {my|our} teenage {son|daughter}": 15,
}
ADULT = "r rated, rated r"  # only worth saying to refuse it
STEERS = {
    "hidden_gems": """obscure, underrated, underseen, overlooked, niche, hidden {gem|gems},
        {less|lesser|little} known, off the beaten {path|track}, deep {cut|cuts}""",
    "better_known": "popular, famous, mainstream, {well|better} known, obvious",
    "better_rated": "{highly|top|best|better|higher|well} rated, {critically|} acclaimed",
}
COMPARATIVES = "newer, older, shorter, longer"  # than what was named, or is on the list
MORE, CLASSIC, ONE = "more", "classic", "one"
TAKING_BACK = "remove, delete, forget, scrap, scratch, cancel, drop"  # "remove that"
# Said of a title, these are praise: "Airplane was funny".
PRAISE = "funny, hilarious, thrilling, suspenseful, magical, {make|makes|made} {me|us} laugh"

# Phrases that lift filters, by the fields of `Filters` that they clear.
_LIFT = "{drop|remove|lift|clear|forget|reset|cancel|ignore|never mind|forget about} {the|my|}"
_ERA = "{year|years|era|decade|period|date|dates|time period}"
CLEARING = {
    ("year_min", "year_max"): f"""{{any|all|whatever}} {_ERA}, {_LIFT} {_ERA}, any time, anytime,
        {_ERA} {{doesnt|does not|dont}} matter, dont care {{about the|what|which}} {_ERA},
        no {_ERA} {{filter|limit}}""",
    ("minutes_min", "minutes_max"): f"""any {{length|runtime}}, {_LIFT} {{length|runtime}},
        length {{doesnt|does not}} matter, no {{length|time}} {{filter|limit}}""",
    (
        "genres",
        "any_genres",
        "not_genres",
    ): f"""{{any|all|whatever}} {{genre|genres}}, {_LIFT} {{genre|genres}},
        genre {{doesnt|does not}} matter, no genre filter""",
    ("people", "any_people"): "any {actor|director|author}, by anyone",
    ("languages", "not_languages"): "any language",
    ("price_min", "price_max"): "any price",
    (): f"""{{no|without|no more}} {{filter|filters}}, {_LIFT} {{filter|filters}}, anything goes,
        {{drop|remove|lift|clear|reset|get rid of|turn off}} {{all|all the|all my|the}} filters,
        filters off, something {{completely|totally}} different,
        something else {{entirely|altogether}}""",
}

NUMBERS = "zero one two three four five six seven eight nine ten"
TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen"
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
DECADES = "twenties thirties forties fifties sixties seventies eighties nineties noughties"
PARTS_OF_DECADE = {"early": (0, 4), "mid": (3, 7), "late": (5, 9)}
SPELT_MINUTES = {"an hour and a half": 90, "hour and a half": 90, "an hour": 60, "half an hour": 30}
SPELT_MINUTES |= {"two and a half hours": 150, "ninety minutes": 90}
HOURS, MINUTES = "hours?|hrs?|h", "minutes?|mins?|m"

# Regular expressions, in which {0} and {1} stand for a period or a length.
YEAR_RANGES = {
    "between": r"between {0} and {1}|(?:from )?{0} (?:to |through |till |until |or |/ )?{1}",
    "from": r"(?:since|starting (?:from|in)) {0}|(?:from )?{0} (?:onwards?|on(?= \W|$)|\+"
    r"|(?:or|and) (?:later|newer|after|up|above|beyond|more recent))",
    "up_to": r"(?:until|till|up to|up until) {0}"
    r"|(?:from )?{0} (?:or|and) (?:earlier|older|before)",
    "above": r"(?:after|post|(?:later|newer|more recent) than) {0}",
    "below": r"(?:before|pre|prior to|(?:earlier|older) than) {0}",
    "within": r"(?:from |in )?{0}",
}
LENGTH_RANGES = {
    "between": r"between {0} and {1}",
    "up_to": r"(?:under|below|within|up to|at most|max|maximum|(?:less|shorter) than) {0}"
    r"|(?:no|not|nothing) more than {0}|{0} (?:or (?:less|under|shorter)|max|tops|at most)",
    "from": r"(?:over|above|at least|(?:more|longer) than) {0}|{0} or (?:more|longer)",
    "within": r"(?:about |around )?{0}(?: long)?",
}
SEARCH = (  # what comes before the words to search for
    r".*?\b(?:search|find|look(?:ing)? (?:up|for)|lookup|do (?:you|u) have|(?:you|u) got"
    r"|is there)\b"
    r"(?: me| the catalogue)?(?: for)?:?(?: (?:a|the) (?:title|movie|film|book)\b)?(?: called)?"
)
SEARCHES = r"(?:\w+ ){0,3}(?:search|look ?up)\b(?! (?:in )?my\b)"
NO_QUERY = "by title, by name, something, please, it, that"
LAST_YEARS = r"(?:from |in )?(?:the )?(?:last|past) (?:{0} years|decade)"
A_CENTURY = "century"
CENTURY = r"(?:from |in )?(?:the )?{0} century"
THIS_CENTURY = r"(?:from )?(?:this|the 21st|21st) (?:century|millennium)"
STARS = r"{0}( and a half)? (?:(?:stars? )?(?:out of|/) {1}(?: stars)?|stars?)"
PLACES = {
    "leading": r"the (?:first|top) {0}",
    "numbered": r"(?:number|no|nr|#) {0}",
    "ordinal": r"the {0}(?: one)?|{0} one",
    "last": r"(?:the )?(?:last|bottom|final) one|the last",
    "top": r"the top one",
}

AGE = (
    r"(?:(?:my|our|a|an) )?{0}(?: (?:and|or|to) (?:an? )?{1})? ?(?:(?:years?|yrs?) olds?|yo)"
    r"|(?:aged?|ages) {0}|my (?:son|daughter|kid|child|niece|nephew) is {0}"
    r"|(?:my|our|the) (?:kids|children|boys|girls) are {0} and {1}"
)
PRICE_RANGES = {
    "between": r"between {0} and {1}",
    "up_to": r"(?:under|below|up to|at most|max|(?:no more|less|cheaper) than|for) {0}"
    r"|{0} (?:or (?:less|under)|max|tops|at most|budget)|(?:my |our |a )?budget (?:is |of )?{0}",
    "from": r"(?:over|above|at least|more than) {0}",
}
MONEY = "dollars?|bucks|pounds?|quid|euros?"

# These are searched for in the plain words of a whole message.
_HEAD = r"(?:one|movie|film|flick|book|novel|story|cartoon|comedy|thriller|documentary)"
ASKS = (
    r"\bwhat (?:else|next|now|(?:have|do) (?:you|u) (?:got|have))\b|\bwhats (?:next|good|new)\b"
    r"|\b(?:should|could|can|shall|do) (?:i|we|he|she|they) (?:watch|read|see|try)\b"
    r"|\bwhat (?:to (?:watch|read)|would (?:i|he|she|they|we) (?:like|enjoy))\b"
    r"|\b(?:any|some) (?:ideas?|tips|more|others?)\b"
    r"|(?<!the )(?<!your )(?<!ose )(?<!ese )\b(?:recommend|suggest)(?:ations|ions)\b(?! are| were)"
    r"|(?:^|[,.?] )ideas\b"
    r"|\b(?:you|u) (?:recommend|suggest)\b|(?:^|[,.?] )(?:recommend|suggest)\b|\brecs\b"
    r"|\b(?:anything|something) (?:else|similar|like (?:it|that|those|them))\b"
    r"|\bmore (?:like|of) (?:it|that|this|those|them|the same)\b|\bsimilar (?:ones|\w+s)\b"
    r"|\b(?:show|give|find) me (?:more|another|something)\b"
)
JUST_ONE = (
    r"\b(?:pick|choose|(?:give|show|tell) me|recommend|suggest|just|only)(?: me| the| a)?"
    r"(?: best| single)? one(?= [,.?]|$| (?:for|please|pls|good|pick|choice|option|suggestion"
    rf"|recommendation|title|horror|{_HEAD}))"
    r"|\byou (?:pick|choose|decide)(?= [,.?]|$| for)|\b(?:pick|choose|decide) for (?:me|us)\b"
    r"|\bjust (?:pick|choose)(?: something)?(?= [,.?]|$| for)|\bjust tell me what to\b"
    r"|\b(?:a|one) single\b|\b(?:which|what) one should i\b"
)
RECALLS = (  # "what's that film where..."
    rf"(?:^|[,.?] |\b(?:whats|(?:what|which) (?:is|was)|remember|of|for|find|name|find me) )"
    rf"(?:the|that|this|what|which|(?<=remember )an?|(?<=name of )an?) "
    rf"(?:\w+ ){{0,2}}?{_HEAD} (?:called |is it )?"
    r"(?=(?:where|in which|about|with|when|has) \w+ \w)"
)
# After a word such as "film", these open a plot, and the words that follow are no titles.
PLOT = (
    r"(?:(?:thats|that|which)(?: is| are)? )?(?:all )?(?P<opener>about|where|in which|involving"
    r"|(?:set|takes? place) (?:in|on|during|at)|deal(?:ing|s)? with)(?= )"
)
STORY_OPENERS, PLACING, SET_IN = "where, in which", "set, takes", "set in the {}s"
POLITE, CHILDREN, UNDERRATED = "please, pls, thanks, tonight, called", "children", "underrated"
COMPARED = [("ier$", "y"), ("er$", ""), ("r$", ""), (r"(.)\1er$", r"\1")]  # back to the plain form
OF_THOSE = r"\b(?:of (?:those|these|them)|ones|the same|like (?:that|those|these))\b"
TELLING = "tell, know, say"  # "tell me something about Heat"
PARTICLES, SIBLINGS, RATING = "up, down, out, off, back", "brothers, sisters", "rate, give, gave"
LACKING, STARRING = r"(?:without|with no)$", "with, starring, featuring, by"
EXCLUDING = "no, not, without, except, isnt, arent, less"
THE_KIDS, ADVERB_ENDING = "{the|my|our} {kids|children}", "ally"
HAVING, FOR = "with, featuring, that, which, has, have, on, in, full, to", "for"
REFINING = "and, but, with, only, just the, starring, by, now with"  # as a message's first word
# What is asked of an item, by the name of its answer in domain.yml.
QUESTIONS = {
    "where": r"\b(?:where (?:can|could|do|to|is)"
    r"|stream\w*|netflix|prime|hulu|disney plus|amazon)\b",
    "director": r"\b(?:direct\w+|who made)\b",
    "author": r"\b(?:wrote|written|writer|author|who(?:s| is) .* by)\b",
    "actor": r"\b(?:who(?:s| is| was| are)? in|who (?:star|act|play|voice)\w*"
    r"|cast|actors?|stars in)\b",
    "minutes": r"\b(?:long|length|runtime|running time|minutes|hours|pages)\b",
    "year": r"\b(?:when (?:did|was|is)|year(?! old)|how old is|released|come out)\b",
    "age": r"\b(?:suitable|appropriate|ages?|(?:year|yr) olds?|kids?|child\w*|toddler|teen\w*|son"
    r"|daughter|family friendly|certificate|pg|rated r)\b",
    "language": r"\b(?:language|subtitle\w*|in english)\b",
    "price": r"\b(?:how much|price|costs?)\b",
    "genre": r"\b(?:genre|(?:kind|sort|type) of)\b",
    "plot": r"\b(?:what\w* .*about|plot|story|synopsis|summary|premise|happens)\b",
}
# "Which is the shortest?": by what is measured, and whether the highest comes first.
WHICH = r"(?:(?:so|and|ok) )?which\b"
COMPARISONS = {
    ("minutes", False): "shortest|shorter|quickest",
    ("minutes", True): "longest|longer",
    ("year", False): "oldest|older|earliest",
    ("year", True): "newest|newer|latest|(?:most|more) recent",
    ("rating", True): "(?:best|better|highest|higher|top) rated|better|best",
}
AROUND_COMPARISONS = "which is was are the of these those them one ones or so and ok , ?"
WITHIN_RATINGS = r"(?:\w+ ){0,3}(?:search|look|check|show)(?: \w+)? my ratings (?:for|of) (.+)"
YES_OR_NO = "is, was, does"
ASKING = (
    "who, whos, what, whats, when, where, how, which, is, was, does, did, can, would, will, any"
)

# A side of a question, by its words. Apostrophes and punctuation are gone by then.
SIDE = (
    r"(?:(?:i|ill|id|lets) )?(?:(?:take|prefer|pick|choose|like|want|go with|go for) )?"
    r"(?:the )?(?P<words>.+) (?:side|set|group|ones)(?: please)?"
)
