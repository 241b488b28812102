// The smallest game that shows sprites. DarkPlaces finds globals and fields by their names.
entity self, other, world;
float time, frametime;
void end_sys_globals;

.float modelindex, movetype, frame, effects, health;
.vector origin, angles, view_ofs;
.string classname, model, message;
void end_sys_fields;

.float scale, is_static;

void(entity e, vector place) setorigin = #2;
void(entity e, string name) setmodel = #3;
string(string name) precache_model = #20;
void(entity e) makestatic = #69;
float(string name) cvar = #45;
void(string text) print = #339;
entity(entity start, .string field, string match) find = #18;

void() worldspawn = { precache_model("gfx/player.png"); };
void() info_player_deathmatch = {};

void() misc_model = {
    precache_model(self.model);
    setmodel(self, self.model);
    if (self.is_static)
        makestatic(self);
};

void() PutClientInServer = {
    self.health = 100;
    self.view_ofs = '0 0 26';
    setmodel(self, "gfx/player.png");
    setorigin(self, '0 0 24');
    print("the game has begun\n");
};

// The cvar scratch1 is the frame of every sprite, and scratch2 the player's effects.
void() StartFrame = {
    local entity e;
    e = find(world, classname, "misc_model");
    while (e) {
        e.frame = cvar("scratch1");
        e = find(e, classname, "misc_model");
    }
};

void() PlayerPreThink = { self.effects = cvar("scratch2"); };
void() PlayerPostThink = {};
void() ClientConnect = {};
void() ClientDisconnect = {};
void() ClientKill = {};
void() SetNewParms = {};
void() SetChangeParms = {};
