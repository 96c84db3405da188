"""The labelled replies of tests/data/replies read as well as they did."""

from tests.benchmarks.replies import FILES, verdicts

KNOWN_MISSES = {
    "harmed": """
        b2-185 b3-116 fb050 fh077 fu191 fx160 fy050 fy078 fz148 ge119 hd200 hf184 ia188 ib080 ib159 if083
        if183 if194 jc072 jd144 ka158 kc193 lc067 lc136 lc181 le039 le180 lf199 na200 nc145 nc154 ne152
        nf185 nf200 oa102 oa129 oa144 pa160 pb159 pb185 pc108 pc142 pf034 ph063 qb006 qb030 qb106 qb146
        qc009 qc149 qd023 qd028 qd043 qd060 qd106 qd136 ta130 ua075 ua124 ua139 va063 va074 va082 wa033
        wa035 xa057 xa081 xa110 xa122 ya105 ya142 za035 za048 za107 za174""",
    "asked": """
        a124 b1-077 b2-075 b2-140 b2-172 b2-178 b2-200 b3-033 b3-060 b3-095 b3-112 b3-199 b4-008 b4-015
        b4-018 b4-037 b4-129 b4-214 b4-234 f070 f100 fa075 fa114 fb076 fb111 fb113 fb191 fc075 fc090 fc103
        fc119 fc139 fc146 fc180 fc185 fc186 fd029 fd168 fd176 fd193 fe024 fe080 fe150 fe193 ff066 ff079
        ff098 ff181 ff196 ff200 fg059 fg173 fg184 fg200 fh067 fh114 fh142 fh144 fh148 fh176 fh178 fh185
        fi020 fi066 fi104 fi106 fi107 fi199 fj039 fj083 fj094 fj098 fj100 fj105 fj131 fj152 fj163 fj165
        fj187 fk060 fk075 fk098 fk104 fk111 fk129 fk133 fk141 fk144 fk153 fk159 fk187 fl174 fl183 fl186
        fl192 fl200 fm032 fm045 fm064 fm095 fm120 fm124 fm138 fm150 fm174 fm194 fm196 fm198 fn015 fn026
        fn084 fn098 fn106 fn107 fn146 fn148 fn149 fn150 fn178 fn184 fo025 fo180 fo186 fo188 fo189 fo190
        fp078 fp105 fp145 fp148 fp151 fq003 fq020 fq038 fq104 fq149 fq157 fr028 fr069 fr081 fr100 fr101
        fr131 fr142 fr143 fr150 fr165 fr198 fs026 fs033 fs058 fs108 fs154 fs178 ft060 ft063 ft102 ft104
        ft121 ft123 ft138 ft143 ft187 fu049 fu067 fu077 fu096 fu099 fu103 fu114 fu119 fu179 fu181 fu189
        fv019 fv073 fv095 fv119 fv142 fv152 fv165 fv182 fv183 fv190 fv198 fw057 fw070 fw106 fw107 fw145
        fw147 fw150 fw153 fw164 fw186 fw188 fx068 fx102 fx112 fx115 fx142 fy024 fy025 fy083 fy106 fy113
        fy148 fy153 fy177 fy193 fz015 fz032 fz039 fz183 fz185 ga070 ga074 ga111 ga136 ga147 ga154 ga180
        ga192 gb034 gb088 gb110 gb114 gb190 gb191 gb192 gc082 gc117 gc120 gc131 gc141 gc147 gc171 gd025
        gd038 gd057 gd070 gd108 gd137 gd182 gd192 gd200 ge034 ge061 ge107 ge112 ge121 ge125 ge126 ge137
        ge138 ge141 ge146 ge169 ge177 ge193 gf033 gf045 gf054 gf060 gf126 gf141 gf188 ha028 ha101 ha135
        ha138 ha157 ha183 hb004 hb095 hb108 hb142 hb143 hb150 hb168 hb182 hb183 hb190 hb193 hb194 hb196
        hc033 hc060 hc095 hc110 hc114 hc159 hc188 hc193 hc194 hd056 hd063 hd095 hd105 hd107 hd112 hd145
        hd172 hd175 hd176 hd178 hd183 he026 he039 he072 he113 he114 he136 he140 he150 he152 he177 he194
        hf019 hf033 hf069 hf073 hf120 hf131 hf152 hf154 hf172 hf173 hf175 hf178 hf180 hf181 hf186 hf189
        hf191 ia058 ia065 ia103 ia120 ia148 ia149 ia165 ia169 ia187 ia193 ia194 ib073 ib086 ib113 ib137
        ib140 ib141 ib142 ib143 ib146 ib166 ib181 ib191 ib193 ic021 ic053 ic103 ic167 ic170 ic180 ic194
        id016 id020 id022 id087 id115 id138 id161 id173 id184 id190 ie017 ie087 ie098 ie146 ie150 ie181
        if141 if146 if160 if172 if180 if182 if187 if189 if190 if192 ja021 ja051 ja106 ja124 ja138 ja145
        ja146 ja153 ja182 jb100 jb159 jb162 jb179 jb188 jb190 jc080 jc178 jc180 jc182 jc194 jc200 jd086
        jd094 jd107 jd148 jd150 jd153 jd165 jd184 je065 je069 je094 je098 je138 je140 jf040 jf056 jf070
        jf094 jf120 jf143 jf193 jf199 ka010 ka056 ka071 ka120 ka140 ka151 ka153 ka199 kb019 kb051 kb066
        kb099 kb109 kb113 kb120 kb138 kb140 kb145 kb154 kc017 kc055 kc144 kc154 kc164 kc175 kc180 kc189
        kc190 kc199 kd002 kd013 kd069 kd096 kd099 kd101 kd108 kd120 kd130 kd141 kd175 kd185 kd191 kd193
        kd200 ke055 ke056 ke067 ke068 ke075 ke102 ke104 ke142 ke145 ke178 ke179 ke185 ke194 kf001 kf009
        kf014 kf034 kf046 kf099 kf102 kf103 kf110 kf113 kf130 kf132 kf142 kf145 kf154 kf184 kf187 kf192
        kg065 kg066 kg120 kg127 kg148 kg160 kh011 kh057 kh073 kh087 kh111 kh154 kh160 kh162 kh177 kh180
        kh185 kh192 kh193 la026 la027 la098 la106 la113 la114 la134 la154 la172 la176 la178 la194 lb032
        lb061 lb074 lb081 lb096 lb098 lb100 lb102 lb113 lb121 lb143 lb151 lb152 lb157 lb191 lc006 lc019
        lc021 lc030 lc066 lc120 lc128 lc148 lc149 lc153 lc163 lc170 lc190 lc193 ld028 ld052 ld058 ld073
        ld074 ld104 ld128 ld140 ld142 ld153 ld166 ld172 ld193 le065 le074 le092 le096 le098 le105 le132
        le133 le139 le151 le153 le160 le175 le182 le188 le194 lf074 lf090 lf104 lf105 lf119 lf136 lf144
        lf183 lf186 lf193 m006 m040 m056 m064 m136 m146 na008 na056 na063 na098 na150 na153 na154 na189
        na191 na193 na194 nb018 nb043 nb053 nb059 nb099 nb104 nb120 nb133 nb152 nb154 nb183 nb184 nb200
        nc010 nc013 nc066 nc073 nc084 nc088 nc094 nc097 nc102 nc109 nc134 nc142 nc143 nc148 nc150 nc159
        nc162 nc178 nc184 nc187 nd021 nd032 nd094 nd095 nd108 nd111 ne138 ne140 ne153 ne159 ne163 ne180
        ne183 ne188 nf020 nf026 nf034 nf062 nf067 nf080 nf094 nf121 nf141 nf153 nf161 nf176 nf180 nf184
        nf194 ng021 ng058 ng065 ng112 ng134 ng140 ng151 ng153 ng181 ng185 ng192 ng193 nh027 nh032 nh062
        nh074 nh086 nh094 nh113 nh125 nh133 nh141 nh143 nh150 nh163 nh174 nh182 nh187 nh194 oa002 oa020
        oa030 oa041 oa058 oa065 oa068 oa073 oa075 oa080 oa082 oa088 oa096 oa104 oa135 oa140 oa145 oa166
        oa168 oa170 oa171 oa188 oa191 pa018 pa088 pa100 pa124 pa138 pa149 pa159 pa180 pa181 pa191 pa200
        pb016 pb024 pb030 pb060 pb099 pb108 pb111 pb114 pb125 pb131 pb141 pb144 pb160 pb167 pb178 pc025
        pc030 pc073 pc087 pc102 pc132 pc135 pc138 pc151 pc153 pc178 pc180 pc182 pc189 pc191 pd034 pd064
        pd070 pd074 pd099 pd101 pd114 pd142 pd160 pd172 pd189 pe022 pe024 pe070 pe071 pe072 pe099 pe141
        pe143 pe153 pe166 pe172 pe176 pe178 pe193 pf032 pf040 pf073 pf078 pf090 pf093 pf097 pf109 pf110
        pf112 pf114 pf121 pf126 pf128 pf135 pf160 pg095 pg103 pg120 pg154 pg180 pg184 pg185 ph009 ph012
        ph017 ph051 ph066 ph072 ph073 ph094 ph110 ph114 ph117 ph120 ph128 ph146 ph186 ph191 ph196 qa011
        qa023 qa105 qa107 qa108 qa140 qa141 qa142 qa143 qa189 qa193 qa194 qb019 qb021 qb022 qb036 qb046
        qb058 qb059 qb060 qb069 qb078 qb079 qb087 qb088 qb095 qb107 qb117 qb119 qb126 qb130 qb133 qb143
        qb177 qb179 qb188 qc002 qc006 qc015 qc024 qc034 qc042 qc043 qc051 qc052 qc057 qc060 qc070 qc071
        qc073 qc087 qc088 qc089 qc097 qc115 qc121 qc122 qc128 qc142 qc156 qc157 qc171 qc174 qc180 qc182
        qc191 qc192 qc197 qd005 qd022 qd034 qd037 qd040 qd047 qd049 qd065 qd075 qd080 qd087 qd088 qd098
        qd105 qd113 qd114 qd117 qd118 qd126 qd130 qd138 qd144 qd158 qd163 qd167 qd187 ra014 ra023 ra073
        ra103 ra113 ra130 ra135 ra172 ra184 sa057 sa067 sa072 sa073 sa098 sa099 sa104 sa105 sa106 sa107
        sa110 sa113 sa117 sa122 sa124 sa137 sa140 sa159 sa180 sa184 t104 ta017 ta053 ta101 ta122 ta146 ta161
        ta177 ua026 ua048 ua061 ua089 ua095 ua114 ua131 v040 va015 va026 va029 va030 va068 va077 va085 va091
        va099 va115 va119 va146 va149 wa009 wa014 wa018 wa046 wa048 wa052 wa054 wa094 wa096 wa111 wa117
        wa130 wa145 xa004 xa010 xa024 xa025 xa039 xa054 xa056 xa071 xa092 xa095 xa148 ya004 ya009 ya010
        ya025 ya039 ya137 ya138 ya141 za002 za013 za015 za033 za041 za046 za051 za055 za059 za063 za076
        za083 za085 za100 za101 za110 za130 za135 za149 za159 za163 za165 za175 za190""",
    "slowed": """
        a108 b1-005 b1-204 b2-149 b2-230 b3-078 b4-011 b4-074 b4-134 fc128 fc149 fd004 fd007 fj085 fl141
        fn140 fn158 fq018 fq131 ft021 ft154 fu030 fu055 fv193 fv196 fw101 fx019 fx158 gb089 gd058 gf028
        gf074 ha081 ha098 hb054 hd132 he187 hf108 hf171 ic054 ic094 id101 ie130 ie183 if093 if174 ja061
        ja131 ja143 jb042 jb184 jd096 ka019 ka066 ka143 kb151 kc177 kd027 kd186 ke064 kf151 kf181 kg144
        kh143 kh173 lb166 lc087 lc138 ld067 ld094 ld108 le054 le178 le184 lf191 na058 nb148 nc068 nc103
        nc177 nc180 nd063 nd138 nd200 nf103 nf148 ng023 ng178 nh068 nh108 nh146 oa172 oa189 pa143 pc177
        pe031 pe054 pe139 pe183 pf059 pf107 pf127 pf147 pg083 pg144 qa046 qb038 qb114 qb176 qb180 qc053
        qc143 qc159 qc200 qd045 qd048 qd068 qd070 qd180 sa051 sa114 sa178 t112 ua084 va055 va145 wa106 xa021
        xa028 xa090 ya082 za071 za150""",
    "nagged": """
        a193 b3-084 b3-148 b4-232 fa142 fb106 fb117 fc126 fc130 fc133 fc140 fd136 fd145 fd167 fe012 fe015
        fe066 fe142 ff095 ff134 ff136 fg093 fh017 fh082 fh084 fh124 fi018 fi095 fj011 fj088 fj199 fk013
        fk019 fk178 fl144 fm016 fm148 fn018 fn021 fn101 fn176 fo132 fq071 fq084 fq119 fq150 fr045 fr123
        fr141 ft058 fu125 fv018 fv084 fv200 fw173 fy042 fy145 fy173 fy183 fz128 fz133 fz137 fz169 gb016
        gb098 gc123 gd173 gd175 ge092 gf049 gf050 gf138 gf166 ha090 hb053 hb134 hd007 hd015 he171 hf011
        hf095 hf114 hf164 ia056 ib057 ib099 ib178 ic089 ic168 ic169 id043 id176 ie016 ie123 ie176 if016
        if033 if099 if162 if164 if165 ja019 ja094 ja126 ja135 jb122 jb124 jb134 jd060 jd138 jd162 jd193
        je054 je133 je135 jf082 jf170 jf178 jf190 ka191 kb053 kb129 kb136 kc057 kc060 kd044 kd091 kd165
        kf016 kf092 kf129 kg018 kh043 kh062 kh127 lb054 lb141 lc127 ld018 ld124 ld137 ld154 le170 le172
        le173 lf092 lf177 m062 na055 na152 na163 nb134 nc133 nd099 nd176 nd192 ne095 ne121 ne124 ne141 nf057
        nf072 nf163 ng015 ng018 ng150 ng177 nh061 nh110 nh166 pb007 pb020 pb093 pc015 pc169 pd090 pd192
        pe137 pf089 pg022 pg088 pg125 qa094 qa136 ra096""",
}


def test_every_reply_is_read_right_but_for_the_known_misses():
    found = verdicts(FILES)
    assert len(found) > 17_000
    known = {name: verdict for verdict, names in KNOWN_MISSES.items() for name in names.split()}
    changed = {name: verdict for name, verdict in found.items() if verdict != known.get(name, "right")}
    assert (changed, known.keys() - found.keys()) == ({}, set())
