# Made from the declarations by `senrin nodes --python`.

from typing import Any, Literal

from .geometry import Geometry
from .graph import Graph
from .image import Image
from .ports import File, Node, Output, Port, Stops, Vector

class Adder:
    def __init__(self, graph: Graph) -> None: ...
    def __call__(self, kind: File, name: str | None = None, /, **ports: Any) -> Node: ...
    def __getattr__(self, kind: str) -> Any: ...
    def add_layer(_self, _name: str | None = None, /, *, image: Port[Image] = ..., layer: Port[Image] = ..., name: Port[str] = ...) -> _add_layer:
        "Gives a picture a further layer for its EXR file. Nodes that change a picture drop its layers.\n\nimage: The main picture, with any layers that it has.\nlayer: A picture of the same size.\nname (\"layer\"): Its name, which replaces a layer that has it."
    def age(_self, _name: str | None = None, /) -> _age:
        "How far through its life a star or a particle is, at each point of its trail."
    def align_rotation(_self, _name: str | None = None, /, *, direction: Port[Vector] = ..., axis: Port[Literal["z", "x", "y"]] = ..., up: Port[Vector] = ..., rotation: Port[Vector] = ..., amount: Port[float] = ...) -> _align_rotation:
        "Turns a rotation until one of its axes points along a direction. A rotation is a vector: the axis to turn about, times the angle in radians.\n\ndirection (normal): Where the axis is to point.\naxis (\"z\"): Which axis points that way.\nup ((0, 0, 0)): If it is not zero, the rotation also rolls about `direction`, until its Z axis is as near to this as it can be.\nrotation ((0, 0, 0)): The rotation to start from.\namount (1): How much of the turn to make."
    def area_light(_self, _name: str | None = None, /, *, scene: Port[None] = ..., position: Port[Vector] = ..., target: Port[Vector] = ..., color: Port[Vector] = ..., intensity: Port[float] = ..., width: Port[float] = ..., height: Port[float] = ...) -> _area_light:
        "A soft box: a rectangle that shines from one side.\n\nscene: The objects and lights so far, if there are any.\nposition ((-3, -3, 3) m): Where its middle is.\ntarget ((0, 0, 0) m): The point that it faces.\ncolor ((1, 1, 1)): The colour of the light.\nintensity (1): At 1, a white surface at `target` that faces it is 1 in the picture, however far away it is.\nwidth (2 m): Its level side.\nheight (2 m): Its other side."
    def assign_material(_self, _name: str | None = None, /, *, base: Port[None] = ..., material: Port[None] = ..., parts: Port[str] = ..., slots: Port[str] = ..., selection: Port[bool] = ...) -> _assign_material:
        "Gives some of a model another material, by the names of its parts or material slots, or by a field. Chain one for each material, and wire the last to `object` or `studio`.\n\nbase: For everything else, or another `assign_material`.\nmaterial: For what is chosen.\nparts (\"\"): The names of the model's parts, with commas between.\nslots (\"\"): The names of the model's own materials, with commas between.\nselection (true): Chooses among what is named, a face at a time."
    def attract(_self, _name: str | None = None, /, *, target: Port[Geometry] = ..., center: Port[Vector] = ..., strength: Port[float] = ..., softness: Port[float] = ..., reach: Port[float] = ...) -> _attract:
        "Pulls particles towards a place, or towards the nearest part of a geometry.\n\ntarget: A mesh, polylines or points.\ncenter ((0, 0, 0) m): Where they go.\nstrength (10 m/s²): Below 0, it pushes them away.\nsoftness (0.25 m): The pull eases off within this distance, so that they can settle.\nreach (0 m): The distance at which it is half as strong."
    def beats(_self, _name: str | None = None, /, *, sound: Port[None] = ..., tapped: Port[str] = ..., every: Port[int] = ..., skip: Port[int] = ...) -> _beats:
        "A point at the origin for each beat of the music, with its time `t`. A shell that takes them as its `shots` bursts on them, and cues snap to them.\n\nsound: From `read_sound`.\ntapped (\"\"): Seconds, with spaces between them, in place of the beats that were found.\nevery (1): Keeps one beat in this many, such as 4 for each bar.\nskip (0): The beats to leave out at the start."
    def best_view(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., method: Port[Literal["telling", "broadside"]] = ..., turn: Port[float] = ..., tilt: Port[float] = ...) -> _best_view:
        "The direction from which a mesh is easiest to recognise.\n\ngeometry: The mesh to look at.\nmethod (\"telling\"): `telling` tries views from all round, and takes the one that shows most of the shape.\nturn (0 °): Walks the viewer round the mesh, to the right.\ntilt (0 °): Raises the viewer, to look down on the mesh."
    def blend_edit(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., particles: Port[Geometry] = ..., deformation: Port[None] = ..., keyframe: Port[int] = ..., window: Port[int] = ..., fade: Port[Stops] = ..., carry: Port[float] = ...) -> _blend_edit:
        "Fades a deformation in over the frames before a keyframe, while it moves with the liquid. Other frames pass unchanged.\n\ngeometry: What to deform: the particles, or their surface, which is far quicker.\nparticles: The liquid to move with, if that is not `geometry`.\ndeformation: From a `fit_deformation`.\nkeyframe (50): The frame at which the deformation is fitted, and whole.\nwindow (50 frames): How long the fade takes.\nfade ([(0, 0, \"smooth\"), (1, 1, \"smooth\")]): The share of the deformation, from the start of the window to the keyframe.\ncarry (1.3): The speed that the edit has at the keyframe, as a multiple of its mean speed."
    def blur(_self, _name: str | None = None, /, *, image: Port[Image] = ..., radius: Port[float] = ...) -> _blur:
        "Softens a picture with a nearly Gaussian blur, at the same cost for any radius.\n\nimage: Any picture.\nradius (4 px): The standard deviation of the blur."
    def blur_attribute(_self, _name: str | None = None, /, *, value: Port[Vector] = ..., iterations: Port[int] = ..., weight: Port[float] = ...) -> _blur_attribute:
        "Softens a field by averaging it along the edges of a mesh or of polylines. For loose points, use `neighbors`.\n\nvalue (0): What to blur.\niterations (5): More reach farther.\nweight (1): How much each point takes part."
    def bounds(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ...) -> _bounds:
        "Measures the box along the axes that holds every point. With no points, everything is zero.\n\ngeometry: What to measure."
    def box(_self, _name: str | None = None, /, *, size: Port[Vector] = ..., center: Port[Vector] = ...) -> _box:
        "A box along the axes.\n\nsize ((1, 1, 1) m): The length of its edges.\ncenter ((0, 0, 0) m): Where the middle of the shape goes."
    def burn(_self, _name: str | None = None, /, *, trails: Port[Geometry] = ..., ramp: Port[Stops] = ..., color: Port[Vector] = ..., color_by_age: Port[Stops] = ..., brightness: Port[float] = ..., brightness_by_age: Port[Stops] = ..., radius: Port[float] = ..., radius_by_age: Port[Stops] = ...) -> _burn:
        "Gives trails their colour, brightness and radius over each star's life. A star starts in the colours of the ramp, and changes to its own.\n\ntrails: Trails, particles, or points from `stars_at`.\nramp: The colour over age that all the stars share.\ncolor (attribute `color`, or (1.0, 0.06, 0.1)): Each star's own colour.\ncolor_by_age: How much the star's own colour replaces the ramp.\nbrightness (1): The light that a star gives each second.\nbrightness_by_age: Multiplies the brightness.\nradius (0.05 m): The radius of a trail.\nradius_by_age: Multiplies the radius."
    def burst(_self, _name: str | None = None, /, *, parents: Port[Geometry] = ..., pattern: Port[Geometry] = ..., count: Port[int] = ..., radius: Port[float] = ..., jitter: Port[float] = ..., life: Port[float] = ..., life_jitter: Port[float] = ..., spread: Port[float] = ..., axis: Port[Vector] = ..., tumble: Port[float] = ..., spin: Port[float] = ..., inherit: Port[float] = ..., drag: Port[float] = ..., gravity: Port[Vector] = ..., wind: Port[Vector] = ..., flaws: Port[float] = ..., seed: Port[int] = ...) -> _burst:
        "Bursts each point into stars, in a sphere, a cone or any pattern. Their speed is solved so that they reach `radius` as they go out.\n\nparents: Where, and at what time `t`, each burst is: from `launch`, or from `stars_at` for stars that burst.\npattern: Points that give the stars their places round the origin, and their attributes.\ncount (300): The stars in each burst, where there is no pattern.\nradius (attribute `shell_radius`, or 85 m): How far the outermost stars fly.\njitter (0.02): The share by which each star's speed varies, either way.\nlife (attribute `shell_life`, or 2 s): How long the stars burn.\nlife_jitter (0.05): The share by which each star's life varies, either way.\nspread (180 °): How far from `axis` the stars go, where there is no pattern.\naxis ((0, 0, 1)): The way that the burst's Z points.\ntumble (180 °): How far each burst may tip from its axis.\nspin (180 °): How far each burst may turn about its axis.\ninherit (1): The share of its parent's `velocity` that a star keeps.\ndrag (1.8 1/s): How quickly the air slows a star.\ngravity ((0, 0, -9.81) m/s²): The pull on every star.\nwind: The velocity of the air, which acts through drag.\nflaws (attribute `flaws`, or 0): Gives each burst clumps, gaps, duds and stragglers of its own.\nseed (0): Each seed gives different random numbers."
    def camera(_self, _name: str | None = None, /, *, position: Port[Vector] = ..., target: Port[Vector] = ..., roll: Port[float] = ..., projection: Port[Literal["perspective", "orthographic"]] = ..., view_height: Port[float] = ..., lens: Port[Literal["field_of_view", "focal_length"]] = ..., focal_length: Port[float] = ..., film_back: Port[float] = ..., field_of_view: Port[float] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., width: Port[int] = ..., height: Port[int] = ..., instead: Port[None] = ...) -> _camera:
        "A camera that looks from one point at another.\n\nposition ((0, -200, 0) m): Where the camera is.\ntarget ((0, 0, 0) m): The point in the middle of the picture.\nroll (0 °): Turns it about its line of sight, clockwise from behind.\nprojection (\"perspective\"): Whether things shrink with distance.\nview_height (2 m): From the bottom of the picture to the top.\nlens (\"field_of_view\"): Whether the lens is given as an angle, or as a real one is.\nfocal_length (50 mm): Longer lenses see less.\nfilm_back (36 mm): The width of the film or the sensor, which the picture's width fills.\nfield_of_view (30 °): The angle from the bottom of the picture to the top.\naperture (0 m): The diameter of the lens, for depth of field.\nfocus_distance (0 m): How far ahead it is sharp.\nwidth (1600 px): The width of the picture.\nheight (1200 px): The height of the picture.\ninstead: Another camera, to give in this one's place."
    def cell_noise(_self, _name: str | None = None, /, *, position: Port[Vector] = ..., scale: Port[float] = ..., jitter: Port[float] = ..., seed: Port[int] = ...) -> _cell_noise:
        "Divides space into cells round random centres, for scales, cracks and clumps. Also called Voronoi or Worley noise.\n\nposition (position m): Where to sample it.\nscale (2 1/m): Higher gives smaller cells.\njitter (1): 0 puts the centres on a regular grid.\nseed (0): Each seed gives different random numbers."
    def circle(_self, _name: str | None = None, /, *, radius: Port[float] = ..., count: Port[int] = ..., fill: Port[bool] = ..., center: Port[Vector] = ...) -> _circle:
        "A closed polyline around the Z axis, anticlockwise from +X.\n\nradius (1 m): The distance from the centre to each point.\ncount (32): The number of points.\nfill (false): Covers the inside with triangles that face up.\ncenter ((0, 0, 0) m): Where the middle of the shape goes."
    def classify_particles(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., grid: Port[None] = ...) -> _classify_particles:
        "Sorts particles into interior, solid boundary, free surface and spray.\n\nparticles: Any points.\ngrid: The liquid, usually after an `opening`."
    def color_ramp(_self, _name: str | None = None, /, *, factor: Port[float] = ..., ramp: Port[Stops] = ...) -> _color_ramp:
        "Turns a number into a colour along a gradient.\n\nfactor (0.5): The place on the ramp.\nramp ([(0, (0, 0, 0)), (1, (1, 1, 1))]): The colours, and where each one sits."
    def combine_grids(_self, _name: str | None = None, /, *, grid: Port[None] = ..., others: Port[None] | list[Any] = ..., operation: Port[Literal["union", "difference", "intersection"]] = ..., blend: Port[float] = ...) -> _combine_grids:
        "Joins grids of distances, cuts one out of another, or keeps what they share. `grid_surface` makes a mesh of the result.\n\ngrid: The first grid.\nothers: What is joined to it, or cut from it.\noperation (\"union\"): `difference` is the first without the others.\nblend (0 m): Rounds the seams over about this distance."
    def combine_xyz(_self, _name: str | None = None, /, *, x: Port[float] = ..., y: Port[float] = ..., z: Port[float] = ...) -> _combine_xyz:
        "Makes a vector from three numbers. It serves as a colour too.\n\nx (0): The first component, or red.\ny (0): The second component, or green.\nz (0): The third component, or blue."
    def compare(_self, _name: str | None = None, /, *, operation: Port[Literal["less", "less_equal", "greater", "greater_equal", "equal", "not_equal"]] = ..., a: Port[Vector] = ..., b: Port[Vector] = ..., tolerance: Port[float] = ...) -> _compare:
        "Compares two values, to make a selection or a condition. Vectors and colours can only be equal or not.\n\noperation (\"less\"): What must be true of `a` beside `b`.\na (0): The value to test.\nb (0): What to test it against.\ntolerance (1e-5): The largest difference that counts as equal."
    def control_shapes(_self, _name: str | None = None, /, *, controls: Port[None] = ..., grid: Port[None] = ...) -> _control_shapes:
        "Fills an edit's shapes and closed strokes with points, one for each particle that they hold.\n\ncontrols: Those that are no shapes are passed over.\ngrid: The liquid at the keyframe, with its tank."
    def copy_to_points(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., points: Port[Geometry] = ..., selection: Port[bool] = ..., scale: Port[Vector] = ..., rotate: Port[Vector] = ..., align: Port[bool] = ..., direction: Port[Vector] = ...) -> _copy_to_points:
        "Puts a copy of a geometry on each point of another. Each copy takes its point's attributes, unturned, in place of its own of the same name; only a mesh keeps its normals and its `uv`.\n\ngeometry: What to copy.\npoints: Where the copies go.\nselection (true): The points that get a copy.\nscale ((1, 1, 1)): Stretches along each axis, before turning.\nrotate ((0, 0, 0) °): Turns about X, then Y, then Z.\nalign (false): Points each copy's Z axis along `direction`, after `rotate`.\ndirection (normal): Where each copy's Z axis points."
    def count(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ...) -> _count:
        "Counts a geometry's elements, with those of each instance.\n\ngeometry: What to count."
    def crop_image(_self, _name: str | None = None, /, *, image: Port[Image] = ..., left: Port[int] = ..., right: Port[int] = ..., top: Port[int] = ..., bottom: Port[int] = ...) -> _crop_image:
        "Cuts the edges off a picture, or adds to them.\n\nimage: The picture.\nleft (0 px): The pixels to cut from the left.\nright (0 px): The pixels to cut from the right.\ntop (0 px): The pixels to cut from the top.\nbottom (0 px): The pixels to cut from the bottom."
    def cues(_self, _name: str | None = None, /, *, sheet: Port[str] = ..., file: Port[File | Geometry | Image] = ..., shells: Port[Geometry] | list[Any] = ..., flaws: Port[float] = ..., brightness: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ...) -> _cues:
        "Fires a show from a list of cues, each of which names a shell and the time of its burst. The timeline shows them, and a shell that is dragged there becomes one.\n\nsheet (\"\"): Lines of CSV.\nfile: A CSV file of more cues, which is read again when it changes.\nshells: Shells of your own, such as a `pattern` with a logo.\nflaws (0.5): From 0, where every shell is perfect and alike, to 1, where they are ragged.\nbrightness (1): Multiplies the light of every shell.\nflash (1): The brightness of the flash as each shell breaks.\nsmoke (1): How much smoke the shells leave.\nwind ((0, 0, 0) m/s): The velocity of the air, which acts through drag.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different random numbers."
    def curl_noise(_self, _name: str | None = None, /, *, position: Port[Vector] = ..., scale: Port[Vector] = ..., octaves: Port[int] = ..., roughness: Port[float] = ..., phase: Port[float] = ..., seed: Port[int] = ...) -> _curl_noise:
        "Swirling noise that neither gathers nor spreads what it carries, like the flow of smoke.\n\nposition (position m): Where to sample it.\nscale ((1, 1, 1) 1/m): Higher gives smaller features.\noctaves (2): The number of layers, each twice as fine as the last.\nroughness (0.5): The strength of each layer beside the last.\nphase (0): Changes the pattern smoothly.\nseed (0): Each seed gives different random numbers."
    def curve(_self, _name: str | None = None, /, *, factor: Port[float] = ..., curve: Port[Stops] = ...) -> _curve:
        "Reshapes a number with a drawn curve.\n\nfactor (0.5): The place on the curve.\ncurve ([(0, 0), (1, 1)]): The result for each factor."
    def curve_control(_self, _name: str | None = None, /, *, controls: Port[None] = ..., curve: Port[Geometry] = ..., width: Port[float] = ..., across: Port[Vector] = ..., reach: Port[float] = ...) -> _curve_control:
        "Brings a surface to curves from the graph.\n\ncontrols: Other controls, which act together with this one.\ncurve: Polylines that come near the surface somewhere.\nwidth (0 m): How wide a ribbon each becomes.\nacross ((0, 0, 0)): The way that the ribbon spreads.\nreach (0 m): How far round it the liquid moves."
    def cylinder(_self, _name: str | None = None, /, *, radius: Port[float] = ..., top_radius: Port[float] = ..., height: Port[float] = ..., sides: Port[int] = ..., rows: Port[int] = ..., caps: Port[bool] = ..., center: Port[Vector] = ...) -> _cylinder:
        "A cylinder or a cone along the Z axis.\n\nradius (1 m): The radius at the bottom.\ntop_radius (1 m): The radius at the top.\nheight (2 m): The distance from the bottom to the top.\nsides (32): The number of steps around the axis.\nrows (1): The number of steps from the bottom to the top.\ncaps (true): Closes the ends.\ncenter ((0, 0, 0) m): Where the middle of the shape goes."
    def deform(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., deformation: Port[None] = ..., amount: Port[float] = ...) -> _deform:
        "Moves any geometry by a deformation, so it sculpts a mesh and keeps its volume.\n\ngeometry: A mesh needs enough points to bend.\ndeformation: From a `fit_deformation`.\namount (1): 1 reaches the controls, and -1 undoes that."
    def delete(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., selection: Port[bool] = ..., domain: Port[Literal["point", "polyline", "triangle"]] = ..., invert: Port[bool] = ..., keep_points: Port[bool] = ...) -> _delete:
        "Removes the selected elements. A point takes its triangles with it, and splits its polyline.\n\ngeometry: What to remove elements from.\nselection (true): The elements to remove.\ndomain (\"point\"): Which kind of element the selection picks.\ninvert (false): Keeps the selection and removes the rest.\nkeep_points (false): Leaves behind the points that only the removed elements used."
    def denoise(_self, _name: str | None = None, /, *, image: Port[Image] = ..., normal: Port[Image] = ..., albedo: Port[Image] = ..., motion: Port[Image] = ..., noise: Port[Image] = ..., own_passes: Port[bool] = ..., strength: Port[float] = ..., frames: Port[int] = ...) -> _denoise:
        "Smooths the noise of a render, and keeps the edges that its passes show. In an animation it draws on the frames round each one too, so that it does not flicker.\n\nimage: The picture, or any pass of light.\nnormal: The render's `normal`.\nalbedo: The render's `albedo`.\nmotion: The render's `motion`.\nnoise: The render's `noise`.\nown_passes (true): Takes each pass that is not wired from the layers of `image`, where a render's `image` has them all, and passes those layers on.\nstrength (1): How large a difference is taken for noise.\nframes (1): The frames on each side that it draws on, if it has the `motion` pass."
    def dilate(_self, _name: str | None = None, /, *, grid: Port[None] = ..., radius: Port[float] = ...) -> _dilate:
        "Moves a grid's surface outward.\n\ngrid: The distances.\nradius (3 cells): How far the surface moves."
    def distant_light(_self, _name: str | None = None, /, *, scene: Port[None] = ..., azimuth: Port[float] = ..., elevation: Port[float] = ..., color: Port[Vector] = ..., intensity: Port[float] = ..., angle: Port[float] = ...) -> _distant_light:
        "A light as far away as the sun, for a key light or a back light.\n\nscene: The objects and lights so far, if there are any.\nazimuth (-45 °): Where it stands: 0 is in front, at -Y, 90 is on the right, and 180 is behind.\nelevation (35 °): How high it stands above the horizon.\ncolor ((1, 1, 1)): The colour of the light.\nintensity (1): At 1, a white surface that faces it is 1 in the picture.\nangle (5 °): Its width in the sky."
    def drag_control(_self, _name: str | None = None, /, *, controls: Port[None] = ..., from_: Port[Vector] = ..., to: Port[Vector] = ..., reach: Port[float] = ...) -> _drag_control:
        "Pulls one point of a surface to another place.\n\ncontrols: Other controls, which act together with this one.\nfrom_ ((0, 0, 0) m): It takes hold of the surface nearest here.\nto ((0, 0, 0.3) m): Where that point goes.\nreach (0 m): How far round it the liquid moves."
    def drain(_self, _name: str | None = None, /, *, tank: Port[None] = ..., geometry: Port[Geometry] = ..., on: Port[bool] = ...) -> _drain:
        "Adds a mesh to a tank that removes any liquid that enters it.\n\ntank: From a `tank`, or from the last node that adds to it.\ngeometry: A volume, or a flat opening.\non (true): Key it to open and close the drain."
    def drift_smoke(_self, _name: str | None = None, /, *, smoke: Port[Geometry] = ..., wind: Port[Vector] = ..., rise: Port[float] = ..., turbulence: Port[float] = ..., eddy_size: Port[float] = ..., diffusion: Port[float] = ..., seed: Port[int] = ...) -> _drift_smoke:
        "Carries smoke on the wind for as long as it has been in the air. It rises, swirls and spreads, and none is lost.\n\nsmoke: From `shed_smoke`, or any points with a time `t`.\nwind ((3, 0.5, 0) m/s): The velocity of the air.\nrise (0.4 m/s): How fast it rises.\nturbulence (1.2 m/s): How fast the swirls move it.\neddy_size (70 m): The size of the largest swirls.\ndiffusion (0.45 m²/s): D, where a puff's radius grows as the root of r² + 2 D age.\nseed (0): Each seed gives different random numbers."
    def edit_window(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., tank: Port[None] = ..., controls: Port[None] = ..., deformation: Port[None] = ..., shapes: Port[Geometry] = ..., erased: Port[Geometry] = ..., keyframe: Port[int] = ..., window: Port[int] = ..., hold: Port[int] = ..., fps: Port[float] = ...) -> _edit_window:
        "Finds how long an edit should take to fade in: about as long as gravity would need for the same move.\n\nparticles: The unedited liquid.\ntank: From a `tank`, or from the last node that adds to it.\ncontrols: The edit's controls.\ndeformation: From a `fit_deformation`.\nshapes: From a `control_shapes`.\nerased: From a `find_erased`.\nkeyframe (50): The frame that the edit reshapes.\nwindow (0 frames): A length to use instead.\nhold (12 frames): How long the liquid keeps a shape after the keyframe, before it falls.\nfps (24): From a `time`."
    def emissive_material(_self, _name: str | None = None, /, *, color: Port[Vector] = ..., intensity: Port[float] = ..., texture: Port[Image] = ..., texture_repeats: Port[float] = ..., per_pixel: Port[bool] = ..., name: Port[str] = ...) -> _emissive_material:
        "A material that gives light, from both sides, and lights the objects round it.\n\ncolor (attribute `color`, or (1.0, 1.0, 1.0)): The colour of the light.\nintensity (1): Multiplies the colour.\ntexture: Multiplies the colour, by the `uv` attribute.\ntexture_repeats (1): How many times the texture repeats.\nper_pixel (true): Works out fields wherever a ray lands.\nname (\"\"): What the `matte` node and Cryptomatte call it."
    def emit_particles(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., source: Port[Geometry] = ..., mode: Port[Literal["rate", "each_point"]] = ..., rate: Port[float] = ..., from_: Port[Literal["auto", "points", "faces", "volume"]] = ..., density: Port[float] = ..., count: Port[float] = ..., speed: Port[float] = ..., jitter: Port[float] = ..., direction: Port[Vector] = ..., spread: Port[float] = ..., inherit: Port[float] = ..., life: Port[float] = ..., life_jitter: Port[float] = ..., tumble: Port[float] = ..., seed: Port[int] = ...) -> _emit_particles:
        "Adds particles at each step of a simulation group. They take the source's attributes, and a source that moves passes on its velocity. `speed` and the ports after it are measured on the new particles.\n\nparticles: Those that there are already: the simulation's state.\nsource: What they come from.\nmode (\"rate\"): `rate` is a steady stream.\nrate (200 1/s): How many are born, from the whole source.\nfrom_ (\"auto\"): `auto` takes the source's faces, or else its polylines, or else its points.\ndensity (1): Where they are likelier.\ncount (5): How many each point gives.\nspeed (5 m/s): The speed of the fastest.\njitter (0.3): The share by which each may be slower.\ndirection (normal): The middle of the spray.\nspread (20 °): How far from `direction` they go.\ninherit (1): How much of the source's velocity they keep.\nlife (2 s): How long they live.\nlife_jitter (0.3): The share by which each life varies, either way.\ntumble (0 °/s): Gives each a random `rotation`, and a `spin` of up to this, for when they become instances.\nseed (0): Each seed gives different random numbers."
    def emit_stars(_self, _name: str | None = None, /, *, points: Port[Geometry] = ..., speed: Port[float] = ..., jitter: Port[float] = ..., shape: Port[float] = ..., center: Port[Vector] = ..., normal: Port[Vector] = ..., inherit: Port[float] = ..., birth: Port[float] = ..., life: Port[float] = ..., life_jitter: Port[float] = ..., seed: Port[int] = ...) -> _emit_stars:
        "Turns points into stars, with a launch velocity, a birth and a life. The points of a trail launch stars from where and when the trail passed them.\n\npoints: Where the stars start.\nspeed (60 m/s): The launch speed.\njitter (0.05): The share by which each star's speed varies, either way.\nshape (1): 0 launches along the normal, so a cube gives six jets.\ncenter ((0, 0, 0) m): The point that `shape` launches away from.\nnormal (normal): The direction of launch when `shape` is 0.\ninherit (1): The share of its parent's `velocity` that a star keeps.\nbirth (attribute `t`, or 0 s): When the star is launched.\nlife (2 s): How long the star burns.\nlife_jitter (0): The share by which each star's life varies, either way.\nseed (0): Each seed gives different random numbers."
    def environment_light(_self, _name: str | None = None, /, *, scene: Port[None] = ..., image: Port[Image] = ..., color: Port[Vector] = ..., intensity: Port[float] = ..., rotate: Port[float] = ..., visible: Port[bool] = ...) -> _environment_light:
        "Light from the whole sky: one colour, or a panorama.\n\nscene: The objects and lights so far, if there are any.\nimage: A latitude-longitude panorama, such as an EXR from `read_image`.\ncolor ((1, 1, 1)): The colour of the light.\nintensity (1): Multiplies the colour and the panorama.\nrotate (0 °): Turns the panorama about Z.\nvisible (false): Whether the camera sees it."
    def erase_control(_self, _name: str | None = None, /, *, controls: Port[None] = ..., points: Port[str] = ..., radius: Port[float] = ...) -> _erase_control:
        "Removes the liquid that a brush touches, for all of its flight. A loose blob goes whole.\n\ncontrols: Other controls, which act together with this one.\npoints (\"\"): Places `x,y,z` on the liquid at the keyframe, with spaces between.\nradius (0 m): Of the brush."
    def erase_particles(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., erased: Port[Geometry] = ...) -> _erase_particles:
        "Leaves out the particles that have been erased by this frame.\n\nparticles: The liquid, with `id`.\nerased: From a `find_erased`."
    def erode(_self, _name: str | None = None, /, *, grid: Port[None] = ..., radius: Port[float] = ...) -> _erode:
        "Moves a grid's surface inward.\n\ngrid: The distances.\nradius (3 cells): How far the surface moves."
    def exposure(_self, _name: str | None = None, /, *, image: Port[Image] = ..., stops: Port[float] = ..., automatic: Port[bool] = ..., meter: Port[Image] = ...) -> _exposure:
        "Makes a picture brighter or darker.\n\nimage: Linear light.\nstops (0): Each stop doubles the light.\nautomatic (false): First scales the picture so that half of its light is in pixels brighter than 1.\nmeter: The picture that `automatic` measures, if not `image` itself."
    def expression(_self, _name: str | None = None, /, *, formula: Port[str] = ..., a: Port[Vector] = ..., b: Port[Vector] = ..., c: Port[Vector] = ..., d: Port[Vector] = ..., e: Port[Vector] = ..., f: Port[Vector] = ...) -> _expression:
        "Computes a formula, such as `sin(position.x * a) * @radius`. It works on numbers, vectors and colours.\n\nformula (\"a\"): The formula.\na (0): The value of `a` in the formula.\nb (0): The value of `b` in the formula.\nc (0): The value of `c` in the formula.\nd (0): The value of `d` in the formula.\ne (0): The value of `e` in the formula.\nf (0): The value of `f` in the formula."
    def extrude(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., selection: Port[bool] = ..., distance: Port[float] = ..., offset: Port[Vector] = ..., individual: Port[bool] = ..., scale: Port[float] = ..., keep_back: Port[bool] = ...) -> _extrude:
        "Pulls faces out of a mesh, and joins them to it with walls. A quad moves as one face.\n\ngeometry: The mesh.\nselection (true): The faces to pull out.\ndistance (0.1 m): How far they move, the way that they face.\noffset ((0, 0, 0) m): Added to their move.\nindividual (false): Gives each face walls of its own.\nscale (1): The size of each face after it has moved.\nkeep_back (false): Leaves the old faces behind, turned round, which makes a sheet into a solid."
    def find_erased(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., tank: Port[None] = ..., controls: Port[None] = ..., keyframe: Port[int] = ..., spacing: Port[float] = ...) -> _find_erased:
        "Finds the particles that an edit's erase brushes take, and follows them back to where they left the rest.\n\nparticles: The liquid, with `id`.\ntank: From a `tank`, or from the last node that adds to it.\ncontrols: Those that erase nothing are passed over.\nkeyframe (50): The frame that was brushed.\nspacing (0 m): How far apart the particles are."
    def find_subject(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., set_aside: Port[bool] = ..., keep: Port[str] = ..., stand_up: Port[bool] = ...) -> _find_subject:
        "Finds the thing in a model that a person would name. It sets aside a floor, a backdrop and stray specks, stands a fallen model up, and says what it did.\n\ngeometry: The model.\nset_aside (true): Sets aside floors, backdrops and specks.\nkeep (\"\"): Parts that are never set aside, by name, with commas between.\nstand_up (true): Turns a model that lies with its base to the front or the back."
    def firework_light(_self, _name: str | None = None, /, *, scene: Port[None] = ..., trails: Port[Geometry] = ..., intensity: Port[float] = ..., reflections: Port[float] = ..., shutter_open: Port[float] = ..., shutter_close: Port[float] = ..., color: Port[Vector] = ..., brightness: Port[float] = ...) -> _firework_light:
        "Lights a scene with a firework, and shows its trails in reflections and through glass. At an `intensity` of 1, it gives the light that `long_exposure` photographs.\n\nscene: The objects and lights so far, if there are any.\ntrails: Polylines with a time `t` on each point.\nintensity (1): Multiplies the light.\nreflections (1): Multiplies the trails that polished surfaces and glass show.\nshutter_open (0 s): When the shutter opens.\nshutter_close (60 s): When the shutter closes.\ncolor (attribute `color`, or (1.0, 0.42, 0.12)): The colour of the light.\nbrightness (attribute `brightness`, or 1): The light that a star gives each second."
    def fit(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., radius: Port[float] = ..., center: Port[Vector] = ..., stand: Port[bool] = ..., reference: Port[Geometry] = ...) -> _fit:
        "Centres a geometry and scales it to a given radius, whatever units it was made in. If it has triangles, points that none of them uses are not measured.\n\ngeometry: What to fit.\nradius (1 m): How far from the centre the farthest point ends up.\ncenter ((0, 0, 0) m): Where the middle of the bounding box goes.\nstand (false): Puts its lowest point at the height of `center`, so that it stands on a floor.\nreference: What to measure in its place."
    def fit_deformation(_self, _name: str | None = None, /, *, controls: Port[None] = ..., grid: Port[None] = ..., fallback: Port[None] = ..., radius: Port[float] = ..., move_cost: Port[float] = ..., bend_cost: Port[float] = ..., falloff: Port[Literal["compact", "exponential"]] = ..., thin_liquid: Port[bool] = ...) -> _fit_deformation:
        "Finds a deformation that keeps every volume, and brings a surface to its controls.\n\ncontrols: What the surface must do.\ngrid: The surface, usually after an `opening`.\nfallback: The surface to use if a control misses `grid`, as when opening removed a shallow liquid.\nradius (0 m): How far the liquid moves round a control that has no `reach`.\nmove_cost (0.001): The cost of moving far.\nbend_cost (0.1): The cost of bending along a stroke.\nfalloff (\"compact\"): `compact` ends at the radius.\nthin_liquid (true): Lets controls take hold of the jets, sheets and drops of `fallback`, with a reach to suit them."
    def flight(_self, _name: str | None = None, /, *, stars: Port[Geometry] = ..., drag: Port[float] = ..., gravity: Port[Vector] = ..., wind: Port[Vector] = ...) -> _flight:
        "Sets the air and the gravity that stars fly through. `trails` and `stars_at` then follow them exactly.\n\nstars: Stars from `emit_stars`.\ndrag (1.5 1/s): How quickly the air slows a star.\ngravity ((0, 0, -9.81) m/s²): The pull on every star.\nwind ((0, 0, 0) m/s): The velocity of the air, which acts through drag."
    def floating_body(_self, _name: str | None = None, /, *, tank: Port[None] = ..., geometry: Port[Geometry] = ..., density: Port[float] = ..., velocity: Port[Vector] = ..., separate: Port[bool] = ...) -> _floating_body:
        "Adds a rigid body to a tank, which falls, floats or sinks, and pushes the liquid. The `liquid` gives it as `bodies`.\n\ntank: From a `tank`, or from the last node that adds to it.\ngeometry: A closed mesh, where it starts.\ndensity (500 kg/m³): The liquid's is 1000, so at 500 half of it lies under the surface.\nvelocity ((0, 0, 0) m/s): The velocity that it starts with.\nseparate (false): Makes each unconnected part a body of its own."
    def fog_volume(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., cell: Port[float] = ..., amount: Port[float] = ..., radius: Port[float] = ..., name: Port[str] = ...) -> _fog_volume:
        "Turns smoke, or any points and polylines, into a fog volume. Each point is a soft puff, and none of its amount is lost.\n\ngeometry: Points or polylines, such as those from `drift_smoke`.\ncell (0 m): The side of a voxel.\namount (attribute `smoke`, or 1): How much each point adds.\nradius (attribute `radius`, or 0 m): The size of each puff, as a standard deviation.\nname (\"density\"): What a VDB file calls it."
    def follow_curve(_self, _name: str | None = None, /, *, target: Port[Geometry] = ..., speed: Port[float] = ..., pull: Port[float] = ..., grip: Port[float] = ..., reach: Port[float] = ...) -> _follow_curve:
        "Steers particles along the nearest polyline, and back towards it when they stray.\n\ntarget: The polylines.\nspeed (5 m/s): How fast they are to go.\npull (2 1/s): How fast they close on the polyline, for each metre that they are from it.\ngrip (4 1/s): How quickly they obey.\nreach (0 m): The distance at which it is half as strong."
    def frame_camera(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., direction: Port[Vector] = ..., margin: Port[float] = ..., field_of_view: Port[float] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., width: Port[int] = ..., height: Port[int] = ...) -> _frame_camera:
        "A camera that stands just far enough back to see all of a geometry, centred in the picture.\n\ngeometry: What to keep in the picture.\ndirection ((0, 1, 0)): The way that the camera looks.\nmargin (0.08): The share of the picture left empty on each side.\nfield_of_view (15 °): The angle from the bottom of the picture to the top.\naperture (0 m): The diameter of the lens, for depth of field.\nfocus_distance (0 m): How far ahead it is sharp.\nwidth (1600 px): The width of the picture.\nheight (1200 px): The height of the picture."
    def gather_frames(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., first_frame: Port[float] = ..., last_frame: Port[float] = ..., count: Port[int] = ...) -> _gather_frames:
        "Merges a moving geometry as it is at several frames. A camera that frames the result stands still and misses nothing.\n\ngeometry: What to gather.\nfirst_frame (1): The first frame.\nlast_frame (48): The last frame.\ncount (12): How many frames, evenly spaced."
    def gather_liquid(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., tank: Port[None] = ..., keyframe: Port[int] = ..., window: Port[int] = ..., bodies: Port[Geometry] = ...) -> _gather_liquid:
        "Simulates the frames of a window again, in a tank that has a `shape_force`. Other frames pass unchanged.\n\nparticles: The liquid.\ntank: From a `tank`, or from the last node that adds to it.\nkeyframe (50): The window's last frame.\nwindow (12 frames): How many frames.\nbodies: The liquid's `bodies`, if its tank has any."
    def get_attribute(_self, _name: str | None = None, /, *, name: Port[str] = ..., type: Port[Literal["auto", "number", "integer", "boolean", "vector", "color"]] = ..., optional: Port[bool] = ..., fallback: Port[Vector] = ...) -> _get_attribute:
        "Reads a named attribute as a field.\n\nname (\"value\"): The attribute's name.\ntype (\"auto\"): `auto` knows the standard names, and reads any other as a number.\noptional (false): Gives the fallback, not an error, if the geometry lacks it.\nfallback (0): The value where the attribute is missing."
    def glass_material(_self, _name: str | None = None, /, *, color: Port[Vector] = ..., depth: Port[float] = ..., ior: Port[float] = ..., roughness: Port[float] = ..., bump: Port[float] = ..., bump_height: Port[float] = ..., normal_map: Port[Vector] = ..., texture: Port[Image] = ..., texture_repeats: Port[float] = ..., per_pixel: Port[bool] = ..., name: Port[str] = ...) -> _glass_material:
        "Glass, a clear liquid, ice or a bubble, which reflects and refracts. One may overlap another, or lie inside it.\n\ncolor (attribute `color`, or (1.0, 1.0, 1.0)): The colour of what is seen through it.\ndepth (1 m): How far white light travels inside before it has the colour.\nior (1.5): The refractive index: 1 for air, 1.33 for water, 1.5 for glass.\nroughness (0): 0 is polished, and 1 spreads a highlight right out.\nbump (0): Makes the surface look raised or pitted.\nbump_height (0.001 m): How high a `bump` of 1 is.\nnormal_map ((0.5, 0.5, 1)): A tangent-space normal map with green up, from `sample_image`.\ntexture: Multiplies the colour, by the `uv` attribute.\ntexture_repeats (1): How many times the texture repeats.\nper_pixel (true): Works out fields wherever a ray lands.\nname (\"\"): What the `matte` node and Cryptomatte call it."
    def glow(_self, _name: str | None = None, /, *, image: Port[Image] = ..., amount: Port[float] = ..., size: Port[float] = ..., haze: Port[float] = ...) -> _glow:
        "Spreads some of the light into a halo, as a lens and smoky air do. It adds no light of its own.\n\nimage: Linear light.\namount (0.3): The share of the light that is spread.\nsize (0.15): The reach of the widest glow, as a share of the picture's height.\nhaze (0.4): Moves the glow from a tight halo round each trail (0) to a wide haze (1)."
    def grade(_self, _name: str | None = None, /, *, image: Port[Image] = ..., gain: Port[Vector] = ..., lift: Port[Vector] = ..., gamma: Port[float] = ..., saturation: Port[float] = ...) -> _grade:
        "Corrects a picture's colours: gain, then lift, gamma and saturation.\n\nimage: Any picture.\ngain ((1, 1, 1)): Multiplies the colours.\nlift ((0, 0, 0)): What black becomes, while white stays.\ngamma (1): Above 1, brightens what lies between black and white.\nsaturation (1): 0 is grey."
    def grid(_self, _name: str | None = None, /, *, size_x: Port[float] = ..., size_y: Port[float] = ..., columns: Port[int] = ..., rows: Port[int] = ..., center: Port[Vector] = ...) -> _grid:
        "A flat sheet of cells that faces up.\n\nsize_x (2 m): Its length along X.\nsize_y (2 m): Its length along Y.\ncolumns (10): The number of cells along X.\nrows (10): The number of cells along Y.\ncenter ((0, 0, 0) m): Where the middle of the shape goes."
    def grid_surface(_self, _name: str | None = None, /, *, grid: Port[None] = ..., detail: Port[int] = ...) -> _grid_surface:
        "The smooth, closed mesh where a grid's distances pass zero.\n\ngrid: The distances.\ndetail (1): The mesh's cells along each of the grid's."
    def grid_volume(_self, _name: str | None = None, /, *, grid: Port[None] = ..., band: Port[float] = ..., name: Port[str] = ...) -> _grid_volume:
        "A grid of distances as a sparse level set, as VDB files hold it.\n\ngrid: The distances.\nband (3 cells): How far to each side of the surface it keeps distances.\nname (\"surface\"): What a VDB file calls it."
    def ground(_self, _name: str | None = None, /, *, scene: Port[None] = ..., under_objects: Port[bool] = ..., height: Port[float] = ..., color: Port[Vector] = ...) -> _ground:
        "An endless floor that catches shadows. The camera sees only the shadows, as black with an alpha.\n\nscene: The objects and lights so far, if there are any.\nunder_objects (true): Whether `height` counts from the lowest point of the objects.\nheight (0 m): Where the floor is.\ncolor ((0.3, 0.3, 0.3)): Its colour, for the light that it throws back."
    def guided_liquid(_self, _name: str | None = None, /, *, guide: Port[Geometry] = ..., guide_tank: Port[None] = ..., tank: Port[None] = ..., start_frame: Port[int] = ..., keyframe: Port[int] = ..., shape: Port[float] = ..., motion: Port[float] = ..., detail: Port[float] = ..., removed: Port[Geometry] = ...) -> _guided_liquid:
        "Simulates a finer liquid that follows a coarse one up to a keyframe, adds its own detail, and then runs free.\n\nguide: The coarse particles, edited or not.\nguide_tank: The coarse liquid's tank.\ntank: The fine tank, as from a `refine_tank`.\nstart_frame (1): It starts in the guide's shape at this frame, and holds that before.\nkeyframe (50): The last frame that is guided.\nshape (500 1/s²): How hard it is pulled to the guide's surface.\nmotion (20 1/s): How quickly it takes on the guide's broad motion.\ndetail (1): How much small eddies stir it, where it moves.\nremoved: What an `erase_particles` has taken from the guide, which it loses too."
    def hold_frame(_self, _name: str | None = None, /, *, value: Any = ..., frame: Port[float] = ...) -> _hold_frame:
        "Freezes its input at one frame, so that it is computed once.\n\nvalue (0): What to freeze.\nframe (1): The frame to hold."
    def id(_self, _name: str | None = None, /) -> _id:
        "A whole number that stays with each element. It is the `id` attribute, or else the index."
    def image_add(_self, _name: str | None = None, /, *, image: Port[Image] = ..., other: Port[Image] = ..., amount: Port[float] = ..., covers: Port[bool] = ...) -> _image_add:
        "Adds the light of two pictures, and keeps the larger alpha.\n\nimage: The first picture.\nother: The light to add.\namount (1): Multiplies `other`.\ncovers (true): Whether the alpha of `other` counts."
    def image_mix(_self, _name: str | None = None, /, *, image: Port[Image] = ..., other: Port[Image] = ..., amount: Port[float] = ...) -> _image_mix:
        "Fades from one picture to another.\n\nimage: The first picture.\nother: The picture at 1.\namount (0.5): The share of `other`."
    def image_multiply(_self, _name: str | None = None, /, *, image: Port[Image] = ..., other: Port[Image] = ..., amount: Port[float] = ...) -> _image_multiply:
        "Multiplies the colours of two pictures, and keeps the first one's alpha.\n\nimage: The first picture.\nother: What to multiply by.\namount (1): At 0 nothing changes."
    def image_shape(_self, _name: str | None = None, /, *, image: Port[Image] = ..., cells: Port[int] = ..., threshold: Port[float] = ...) -> _image_shape:
        "Cuts the figure out of a picture, as a flat mesh in its colours. The background is what is clear, or else the colour of the picture's border.\n\nimage: A logo, a drawing, or anything on a plain background.\ncells (200): The squares along the picture's longer side, at most one for each pixel.\nthreshold (0.25): How much the figure differs from the background."
    def index(_self, _name: str | None = None, /) -> _index:
        "Each element's place in order, from 0. It changes when earlier elements are removed."
    def inflow(_self, _name: str | None = None, /, *, tank: Port[None] = ..., geometry: Port[Geometry] = ..., velocity: Port[Vector] = ..., on: Port[bool] = ...) -> _inflow:
        "Adds a mesh that pours liquid into a tank: its area, seen along its velocity, times its speed.\n\ntank: From a `tank`, or from the last node that adds to it.\ngeometry: The mesh that it pours from: a volume, or a flat opening.\nvelocity ((0, 0, -1) m/s): How fast it comes out.\non (true): Key it to start and stop the flow."
    def instance(_self, _name: str | None = None, /, *, points: Port[Geometry] = ..., shapes: Port[Geometry] | list[Any] = ..., pick: Port[int] = ..., selection: Port[bool] = ..., scale: Port[Vector] = ..., rotate: Port[Vector] = ..., rotation: Port[Vector] = ...) -> _instance:
        "Stands a shape on each point without copying it, so a million take little memory. Nodes that move, delete or label points then work on whole instances.\n\npoints: Where the instances go.\nshapes: What stands on them.\npick (id): Which of several shapes each point gets, from 0.\nselection (true): The points that get an instance.\nscale (attribute `scale`, or (1.0, 1.0, 1.0)): Stretches along each axis, before turning.\nrotate ((0, 0, 0) °): Turns about X, then Y, then Z.\nrotation: Each instance's turn, after `rotate`: an axis times an angle in radians, as `align_rotation` gives it."
    def instance_pieces(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., attribute: Port[str] = ...) -> _instance_pieces:
        "Makes each piece of a geometry an instance, standing on a point at its middle. Moving and turning those points then moves whole pieces.\n\ngeometry: What to take apart, such as the result of `shatter`.\nattribute (\"piece\"): Elements with the same whole number in this attribute are a piece."
    def island(_self, _name: str | None = None, /, *, across_seams: Port[bool] = ...) -> _island:
        "Which connected part each element belongs to. A polyline or a loose point is an island of its own.\n\nacross_seams (true): Whether triangles that touch at a corner are connected, as they are where a file splits a mesh along its texture's seams."
    def iteration(_self, _name: str | None = None, /) -> _iteration:
        "Which time round the nearest repeat or for-each group this is. In a simulation group, it is the substep."
    def join_points(_self, _name: str | None = None, /, *, points: Port[Geometry] = ..., group: Port[int] = ..., order: Port[float] = ..., parent: Port[int] = ..., closed: Port[bool] = ...) -> _join_points:
        "Joins points into polylines, like a dot-to-dot drawing.\n\npoints: The points.\ngroup (0): Points with the same number here make one polyline.\norder (0): They are joined from the lowest to the highest.\nparent (-1): Read at each polyline's first point.\nclosed (false): Joins each polyline's last point to its first."
    def launch(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., brightness: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., rise: Port[float] = ..., lasts: Port[float] = ..., showcase: Port[float] = ..., flaws: Port[float] = ..., cue_is_burst: Port[bool] = ..., seed: Port[int] = ...) -> _launch:
        "Fires a shell from each shot, at the speed that takes it to its height. Only the shells that matter at this frame come out, so a frame of a long show costs about the same as one of a short show.\n\nshots: Points, fired at their time `t` along their `aim`.\nnumber (5): The Japanese shell number.\nheight (0 m): How far a shell fired straight up climbs.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ncolor ((1, 0.06, 0.1)): The shell's main colour.\ncolor_2 ((0.1, 0.35, 1)): Its second colour.\nbrightness (1): Multiplies its light.\nwind ((0, 0, 0) m/s): The velocity of the air, which acts through drag.\nshutter (0.08 s): How long the shutter is open before each frame.\nrise (1): The share of the height that it climbs.\nlasts (2): How long after the burst there is still something to see, in lives of its stars.\nshowcase (0 s): With no shots wired, a shell of any size is timed to look at this moment as a number 5 fired at 0 does.\nflaws (0.5): From 0, where every shell is perfect and alike, to 1, where they are ragged.\ncue_is_burst (true): Fires early enough to burst at a cue's time.\nseed (0): Each seed gives different random numbers."
    def line(_self, _name: str | None = None, /, *, start: Port[Vector] = ..., end: Port[Vector] = ..., count: Port[int] = ...) -> _line:
        "A straight polyline of evenly spaced points.\n\nstart ((0, 0, 0) m): The first point.\nend ((0, 0, 1) m): The last point.\ncount (10): The number of points."
    def liquid(_self, _name: str | None = None, /, *, tank: Port[None] = ..., geometry: Port[Geometry] = ..., velocity: Port[Vector] = ..., start_frame: Port[int] = ..., viscosity: Port[float] = ...) -> _liquid:
        "Simulates a liquid in a tank, as eight particles to a cell. They keep their order and their attributes.\n\ntank: From a `tank`, or from the last node that adds to it.\ngeometry: A mesh to fill, whose attributes they take, or particles to start from, half a cell apart.\nvelocity: The velocity that it starts with.\nstart_frame (1): Until this frame it is as it starts.\nviscosity (attribute `viscosity`, or 0 m²/s): How thick it is, at each particle and frame: about 0.0005 for paint, and 0.007 for honey."
    def liquid_force(_self, _name: str | None = None, /, *, tank: Port[None] = ..., force: Port[Vector] = ...) -> _liquid_force:
        "Adds a force to a tank, such as a wind, a swirl or a drag.\n\ntank: From a `tank`, or from the last node that adds to it.\nforce ((0, 0, 0) m/s²): An acceleration, read at each particle once a frame."
    def liquid_surface(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., tank: Port[None] = ..., spacing: Port[float] = ..., detail: Port[float] = ..., smoothing: Port[float] = ..., level: Port[float] = ..., thin_parts: Port[bool] = ..., bodies: Port[Geometry] = ...) -> _liquid_surface:
        "A smooth, closed mesh round particles.\n\nparticles: Points that fill a volume.\ntank: With their tank, the surface meets its walls and obstacles with no gap.\nspacing (0 m): How far apart the particles are.\ndetail (1): The mesh's cells for each `spacing`.\nsmoothing (1.4): The radius of the blur, in spacings.\nlevel (0.5): The share of liquid at the surface.\nthin_parts (true): Keeps the sheets, threads and drops that the blur would lose.\nbodies: The liquid's floating bodies, which it meets as it does the tank's obstacles."
    def live_trails(_self, _name: str | None = None, /, *, stars: Port[Geometry] = ..., shutter: Port[float] = ..., tail: Port[float] = ..., tail_gain: Port[float] = ..., embers: Port[float] = ..., detail: Port[float] = ..., follow_points: Port[bool] = ...) -> _live_trails:
        "The streak that each star draws in this frame, with a tail that fades behind it.\n\nstars: Stars, sparks, shells or particles.\nshutter (attribute `shutter`, or 0.08 s): How long the shutter is open before each frame.\ntail (0 s): How long a star's path glows after it has passed.\ntail_gain (0.5): The brightness at the start of the tail, as a share of the star's.\nembers (attribute `flaws`, or 0): How soon the tail breaks up into embers, which sink.\ndetail (24 1/s): The points on a second of trail.\nfollow_points (true): Follows plain points from frame to frame."
    def logic(_self, _name: str | None = None, /, *, operation: Port[Literal["and", "or", "not", "xor", "nand", "nor", "and_not"]] = ..., a: Port[bool] = ..., b: Port[bool] = ...) -> _logic:
        "Combines selections or conditions.\n\noperation (\"and\"): How to combine them.\na (false): The first condition.\nb (false): The second condition."
    def long_exposure(_self, _name: str | None = None, /, *, trails: Port[Geometry] = ..., camera: Port[None] = ..., depth: Port[Image] = ..., shutter_open: Port[float] = ..., shutter_close: Port[float] = ..., color: Port[Vector] = ..., brightness: Port[float] = ..., radius: Port[float] = ..., shutter: Port[float] = ..., smoke: Port[Geometry] = ...) -> _long_exposure:
        "Photographs trails with the shutter held open. A star leaves the same light each second, so its trail is faint where it is fast and bright where it slows. A polyline without `t` is drawn in the first second, and a loose point is a star that stands still.\n\ntrails: Polylines with a time `t` on each point.\ncamera: The view, its depth of field and the size of the picture.\ndepth: The `depth` of a `render`, whose objects hide the trails behind them.\nshutter_open (0 s): When the shutter opens.\nshutter_close (60 s): When the shutter closes.\ncolor (attribute `color`, or (1.0, 0.42, 0.12)): The colour of the light.\nbrightness (attribute `brightness`, or 1): The light that a star gives each second.\nradius (attribute `radius`, or 0 m): The radius of a trail.\nshutter (0): The share of a frame over which the camera and any loose points move as the trails are drawn.\nsmoke: Smoke that dims the trails behind it."
    def map_range(_self, _name: str | None = None, /, *, value: Port[Vector] = ..., from_min: Port[Vector] = ..., from_max: Port[Vector] = ..., to_min: Port[Vector] = ..., to_max: Port[Vector] = ..., interpolation: Port[Literal["linear", "smooth"]] = ..., clamp: Port[bool] = ...) -> _map_range:
        "Carries a value from one range to another.\n\nvalue (0): The number, vector or colour to map.\nfrom_min (0): The value that becomes `to_min`.\nfrom_max (1): The value that becomes `to_max`.\nto_min (0): The start of the new range, and the result if the old one is empty.\nto_max (1): The end of the new range.\ninterpolation (\"linear\"): `smooth` eases in and out, and always clamps.\nclamp (true): Keeps the result in the new range."
    def match_points(_self, _name: str | None = None, /, *, points: Port[Geometry] = ..., target: Port[Geometry] = ..., seed: Port[int] = ...) -> _match_points:
        "Gives each point a partner on a target, so that their paths are short and the target is evenly covered. `morph` moves them there.\n\npoints: The points that need partners.\ntarget: A mesh or polylines to scatter on, or any number of points.\nseed (0): Each seed gives different random numbers."
    def math(_self, _name: str | None = None, /, *, operation: Port[Literal["add", "subtract", "multiply", "divide", "multiply_add", "pow", "mod", "negate", "abs", "sign", "sqrt", "exp", "expm1", "log", "log2", "log10", "floor", "ceil", "round", "trunc", "fract", "snap", "pingpong", "min", "max", "clamp", "mix", "step", "smoothstep", "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "radians", "degrees"]] = ..., a: Port[Vector] = ..., b: Port[Vector] = ..., c: Port[Vector] = ...) -> _math:
        "Applies one function to numbers, or to each component of vectors and colours. Division by zero, and roots and logarithms of negatives, give 0.\n\noperation (\"add\"): The function, named as in formulas.\na (0): The first argument.\nb (0): The second argument.\nc (1): The third argument."
    def matte(_self, _name: str | None = None, /, *, image: Port[Image] = ..., of: Port[Literal["object", "material"]] = ..., names: Port[str] = ...) -> _matte:
        "Gives the share of each pixel that some objects or materials of a render cover. Its edges are as soft as the picture's.\n\nimage: The `image` of a `render` that has `mattes` on.\nof (\"object\"): Whether the names are of objects or of materials.\nnames (\"\"): With commas between."
    def merge(_self, _name: str | None = None, /, *, parts: Port[Geometry] | list[Any] = ...) -> _merge:
        "Joins any number of geometries into one. A part that lacks an attribute gets its own normals, white, a brightness and a gain of 1, a star's usual life, gravity and shutter, or zero.\n\nparts: The geometries, in order."
    def mesh_distance(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., cell: Port[float] = ...) -> _mesh_distance:
        "A grid of signed distances to a mesh.\n\ngeometry: It may have holes, overlap itself or be inside out.\ncell (0 m): The side of a cell."
    def mix(_self, _name: str | None = None, /, *, a: Port[Vector] = ..., b: Port[Vector] = ..., factor: Port[float] = ..., clamp: Port[bool] = ...) -> _mix:
        "Blends two numbers, vectors or colours. A selection as the factor chooses between them.\n\na (0): The result at a factor of 0.\nb (1): The result at a factor of 1.\nfactor (0.5): How far to go from `a` to `b`.\nclamp (true): Keeps the factor between 0 and 1."
    def morph(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., targets: Port[Geometry] | list[Any] = ..., progress: Port[float] = ..., ease: Port[bool] = ...) -> _morph:
        "Moves each point towards its partner in other geometries, and blends the attributes that both have. Partners have the same index, so put `match_points` before it unless the shapes are versions of one mesh.\n\ngeometry: Where the points start.\ntargets: Where they go, one shape after another.\nprogress (0.5): 0 is `geometry`, 1 is the first target, 2 the second, and so on.\nease (true): Starts and arrives gently."
    def move_particles(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., colliders: Port[Geometry] | list[Any] = ..., forces: Port[Vector] | list[Any] = ..., gravity: Port[Vector] = ..., drag: Port[float] = ..., wind: Port[Vector] = ..., bounce: Port[float] = ..., friction: Port[float] = ..., radius: Port[float] = ..., solid: Port[bool] = ..., die_on_impact: Port[bool] = ..., selection: Port[bool] = ...) -> _move_particles:
        "Moves particles through one step of a simulation group: they fall, feel forces, bounce, slide and die. Any points become particles. A `spin` attribute turns their `rotation`.\n\nparticles: What to move.\ncolliders: Meshes that they cannot pass through, from either side.\nforces ((0, 0, 0) m/s²): Accelerations to add: any vector field, or `turbulence`, `vortex`, `attract` and `follow_curve`.\ngravity ((0, 0, -9.81) m/s²): The pull on every particle.\ndrag (0.2 1/s): How quickly the air slows them.\nwind ((0, 0, 0) m/s): The velocity of the air, which acts through drag.\nbounce (0.4): The share of its speed towards a face that a particle keeps.\nfriction (0.2): How much faces grip.\nradius (0 m): How far from faces they stay.\nsolid (true): Instances collide with their shapes, tumble, and topple on to a side.\ndie_on_impact (false): Removes a particle when it strikes.\nselection (true): The particles that move."
    def nearest(_self, _name: str | None = None, /, *, target: Port[Geometry] = ..., elements: Port[Literal["auto", "triangles", "polylines", "points"]] = ..., position: Port[Vector] = ..., max_distance: Port[float] = ..., value: Port[Vector] = ..., blend: Port[bool] = ...) -> _nearest:
        "Finds the nearest place on a mesh, on polylines or among points, and reads anything there.\n\ntarget: What to search.\nelements (\"auto\"): `auto` takes the target's triangles, or else its polylines, or else its points.\nposition (position m): Where to search from.\nmax_distance (1000000 m): How far to search.\nvalue (0): A field to measure on the target and bring back, such as one of its attributes.\nblend (true): Blends `value` between the target's points."
    def neighbors(_self, _name: str | None = None, /, *, target: Port[Geometry] = ..., position: Port[Vector] = ..., radius: Port[float] = ..., most: Port[int] = ..., value: Port[Vector] = ...) -> _neighbors:
        "Looks at the points round each point: for flocking, crowding, density and blurring.\n\ntarget: The points to look among.\nposition (position m): Where to look from.\nradius (0.5 m): How far to look.\nmost (12): Only this many count, the nearest first.\nvalue (0): A field to measure on the neighbours, such as their velocity."
    def noise(_self, _name: str | None = None, /, *, position: Port[Vector] = ..., scale: Port[Vector] = ..., octaves: Port[int] = ..., roughness: Port[float] = ..., phase: Port[float] = ..., seed: Port[int] = ...) -> _noise:
        "Smooth random variation through space: layered Perlin noise.\n\nposition (position m): Where to sample it.\nscale ((1, 1, 1) 1/m): Higher gives smaller features.\noctaves (3): The number of layers, each twice as fine as the last.\nroughness (0.5): The strength of each layer beside the last.\nphase (0): Changes the pattern smoothly.\nseed (0): Each seed gives different random numbers."
    def normal(_self, _name: str | None = None, /) -> _normal:
        "The way that each element faces. It is the `normal` attribute, or else comes from the triangles."
    def object(_self, _name: str | None = None, /, *, scene: Port[None] = ..., geometry: Port[Geometry] = ..., material: Port[None] = ..., smooth_angle: Port[float] = ..., own_maps: Port[bool] = ..., points_and_curves: Port[bool] = ..., radius: Port[float] = ..., priority: Port[int] = ..., name: Port[str] = ...) -> _object:
        "Puts geometry in a scene, with a material. Points are drawn as spheres and curves as tubes, with no mesh made.\n\nscene: The objects and lights so far, if there are any.\ngeometry: A mesh may be open, overlapping or inside out.\nmaterial: With nothing wired, a model's own, or else a plain one.\nsmooth_angle (50 °): Faces that meet at less than this are shaded as one curve, unless the mesh has smooth normals of its own.\nown_maps (true): Uses a model's own normal and alpha maps.\npoints_and_curves (true): Whether loose points and curves are drawn.\nradius (attribute `radius`, or 0 m): Of the spheres and tubes.\npriority (0): Where two glass objects overlap, the one with the higher priority is there.\nname (\"\"): What the `matte` node and Cryptomatte call it."
    def opening(_self, _name: str | None = None, /, *, grid: Port[None] = ..., radius: Port[float] = ...) -> _opening:
        "Erodes a grid and dilates it again, which drops whatever is thinner than twice the radius. In a tank, liquid against a solid needs only half of that thickness.\n\ngrid: The distances.\nradius (3 cells): How far the surface moves."
    def over(_self, _name: str | None = None, /, *, image: Port[Image] = ..., background: Port[Image] = ..., amount: Port[float] = ...) -> _over:
        "Lays a picture over another, by its alpha.\n\nimage: The first picture.\nbackground: What shows where `image` is clear.\namount (1): The opacity of `image`."
    def palette(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., seed: Port[int] = ...) -> _palette:
        "Two star colours that go well together. Each shape has its own pair, wherever it stands and however large it is.\n\ngeometry: The shape to choose for.\nseed (0): Each seed gives different random numbers."
    def particle_distance(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., tank: Port[None] = ..., spacing: Port[float] = ..., cell: Port[float] = ..., smoothing: Port[float] = ...) -> _particle_distance:
        "A grid of signed distances to the surface of particles.\n\nparticles: Points that fill a volume.\ntank: With their tank it has the tank's cells, and measures to the free surface alone, not to where liquid meets a solid.\nspacing (0 m): How far apart the particles are.\ncell (0 m): The side of a cell, where there is no tank.\nsmoothing (0.7): The radius of the blur, in cells."
    def pass_(_self, _name: str | None = None, /, *, value: Any = ...) -> _pass_:
        "Passes on its input unchanged. It gives a wire a name, or a group's input or output a pin to wire to.\n\nvalue (0): Anything."
    def patch_control(_self, _name: str | None = None, /, *, controls: Port[None] = ..., mesh: Port[Geometry] = ..., position: Port[Vector] = ..., size: Port[float] = ..., reach: Port[float] = ...) -> _patch_control:
        "Lifts a surface to a mesh, or presses it down to one.\n\ncontrols: Other controls, which act together with this one.\nmesh: An open mesh that faces the surface.\nposition ((0, 0, 0) m): The centre of the square, or how far the mesh is moved.\nsize (0 m): The side of the square.\nreach (0 m): How far round it the liquid moves."
    def pick_parts(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., parts: Port[str] = ..., materials: Port[str] = ..., action: Port[Literal["keep", "remove"]] = ...) -> _pick_parts:
        "Keeps or removes a model's parts and materials, by name. With no names, everything passes.\n\ngeometry: A model from `read_mesh` or `read_scene`, or points that were scattered on one.\nparts (\"\"): The objects, with commas between.\nmaterials (\"\"): The materials, in the same way.\naction (\"keep\"): What happens to those that are named."
    def pin_control(_self, _name: str | None = None, /, *, controls: Port[None] = ..., position: Port[Vector] = ..., reach: Port[float] = ...) -> _pin_control:
        "Holds a point still while other controls move the liquid.\n\ncontrols: Other controls, which act together with this one.\nposition ((0, 0, 0) m): The point.\nreach (0 m): How far round it the liquid moves."
    def place_image(_self, _name: str | None = None, /, *, image: Port[Image] = ..., background: Port[Image] = ..., offset: Port[Vector] = ..., scale: Port[float] = ..., rotate: Port[float] = ...) -> _place_image:
        "Moves, scales and turns a picture, and lays it over another of any size.\n\nimage: The picture to place.\nbackground: What it lies on.\noffset ((0, 0, 0) px): From the middle of `background`: pixels to the right in X, and up in Y.\nscale (1): Multiplies its size.\nrotate (0 °): Turns it anticlockwise."
    def plain_material(_self, _name: str | None = None, /, *, color: Port[Vector] = ..., roughness: Port[float] = ..., specular: Port[float] = ..., metal: Port[float] = ..., emission: Port[Vector] = ..., opacity: Port[float] = ..., bump: Port[float] = ..., bump_height: Port[float] = ..., normal_map: Port[Vector] = ..., texture: Port[Image] = ..., texture_repeats: Port[float] = ..., per_pixel: Port[bool] = ..., name: Port[str] = ...) -> _plain_material:
        "An opaque material, such as clay, paint, plastic or metal.\n\ncolor (attribute `color`, or (0.6, 0.58, 0.55)): The diffuse colour, or that of a metal's reflection.\nroughness (0.45): 0 is polished, and 1 spreads a highlight right out.\nspecular (1): Multiplies the surface's own reflection.\nmetal (0): 1 is a metal, which only reflects.\nemission ((0, 0, 0)): Light that it gives as well.\nopacity (1): Where it is 0, the surface is not there, and casts no shadow.\nbump (0): Makes the surface look raised or pitted.\nbump_height (0.001 m): How high a `bump` of 1 is.\nnormal_map ((0.5, 0.5, 1)): A tangent-space normal map with green up, from `sample_image`.\ntexture: Multiplies the colour, by the `uv` attribute.\ntexture_repeats (1): How many times the texture repeats.\nper_pixel (true): Works out fields wherever a ray lands.\nname (\"\"): What the `matte` node and Cryptomatte call it."
    def point_light(_self, _name: str | None = None, /, *, scene: Port[None] = ..., position: Port[Vector] = ..., color: Port[Vector] = ..., intensity: Port[float] = ..., radius: Port[float] = ...) -> _point_light:
        "A bulb, whose light falls off with the square of the distance.\n\nscene: The objects and lights so far, if there are any.\nposition ((0, 2, 1) m): Where it is.\ncolor ((1, 1, 1)): The colour of the light.\nintensity (1): At 1, a white surface that faces it from 1 m is 1 in the picture.\nradius (0.1 m): The size of the bulb."
    def points(_self, _name: str | None = None, /, *, count: Port[int] = ..., position: Port[Vector] = ...) -> _points:
        "Loose points, placed by a field.\n\ncount (1): The number of points.\nposition ((0, 0, 0) m): Where each point goes."
    def points_in_volume(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., count: Port[int] = ..., density: Port[float] = ..., seed: Port[int] = ...) -> _points_in_volume:
        "Scatters points at random inside a mesh.\n\ngeometry: The mesh.\ncount (500): How many points.\ndensity (1): The chance that a point is kept.\nseed (0): Each seed gives different random numbers."
    def points_on_faces(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., count: Port[int] = ..., mode: Port[Literal["even", "random"]] = ..., density: Port[float] = ..., outline: Port[float] = ..., view: Port[Vector] = ..., simplify: Port[float] = ..., stick: Port[bool] = ..., normal: Port[Literal["face", "smooth"]] = ..., seed: Port[int] = ...) -> _points_on_faces:
        "Scatters points on a mesh, in proportion to area. A geometry with no faces gets them along its polylines, and one with only points gives up to `count` of its own.\n\ngeometry: The mesh.\ncount (500): How many points.\nmode (\"even\"): `even` keeps points apart, as stars sit in a shell.\ndensity (1): Where points are likelier.\noutline (0): The share of the points that go on the outline, creases and colour edges seen along `view`.\nview ((0, 1, 0)): The way that the camera looks, for `outline`.\nsimplify (1): Leaves out crowded creases and fine patterns, so that `outline` draws only the main lines.\nstick (true): Keeps each point on its spot of a mesh that moves, if that has a `rest_position`, as `read_scene` gives.\nnormal (\"face\"): Whether a point takes its face's normal, or a smooth one.\nseed (0): Each seed gives different random numbers."
    def polyline_fraction(_self, _name: str | None = None, /, *, mode: Port[Literal["index", "length"]] = ...) -> _polyline_fraction:
        "How far along its polyline each point is, from 0 to 1. A closed polyline would reach 1 back at its first point. Loose points give 0.\n\nmode (\"index\"): Whether to count the points passed or measure the distance travelled."
    def position(_self, _name: str | None = None, /) -> _position:
        "Where each point is, or the middle of each polyline or triangle."
    def random(_self, _name: str | None = None, /, *, type: Port[Literal["number", "integer", "vector", "direction", "chance"]] = ..., min: Port[Vector] = ..., max: Port[Vector] = ..., probability: Port[float] = ..., seed: Port[int] = ..., id: Port[int] = ...) -> _random:
        "A random value for each element. The same seed and id always give the same value.\n\ntype (\"number\"): What to draw.\nmin (0): The lowest value.\nmax (1): The highest value.\nprobability (0.5): The share of elements that are true.\nseed (0): Each seed gives different random numbers.\nid (id): Elements with one id share a value."
    def raycast(_self, _name: str | None = None, /, *, target: Port[Geometry] = ..., position: Port[Vector] = ..., direction: Port[Vector] = ..., max_distance: Port[float] = ..., value: Port[Vector] = ..., blend: Port[bool] = ...) -> _raycast:
        "Sends a ray to the first face of a mesh, from either side, and reads anything there.\n\ntarget: The mesh.\nposition (position m): Where each ray starts.\ndirection ((0, 0, -1)): The way that it goes.\nmax_distance (1000000 m): How far it goes.\nvalue (0): A field to measure on the target and bring back, such as one of its attributes.\nblend (true): Blends `value` between the target's points."
    def read_camera(_self, _name: str | None = None, /, *, file: Port[File | Geometry | Image] = ..., name: Port[str] = ..., width: Port[int] = ..., height: Port[int] = ..., clip: Port[str] = ..., loop: Port[bool] = ..., speed: Port[float] = ..., start_frame: Port[float] = ...) -> _read_camera:
        "Reads a camera, with its motion and its lens, from a glTF, GLB, FBX, USD or Alembic file.\n\nfile: The scene that has the camera.\nname (\"\"): Which camera, if the file has several.\nwidth (1920 px): The width of the picture.\nheight (1080 px): The height of the picture.\nclip (\"\"): The animation to play, by name or by number from 1.\nloop (false): Plays the clip over and over.\nspeed (1): How fast the clip plays.\nstart_frame (1): Where the clip's first key falls."
    def read_image(_self, _name: str | None = None, /, *, file: Port[File | Geometry | Image] = ..., color_space: Port[Literal["auto", "data", "srgb", "acescg", "aces2065_1"]] = ..., frame_offset: Port[int] = ...) -> _read_image:
        "Reads a picture, numbered pictures or a movie, and converts the colours to linear light by their tags.\n\nfile: A picture, a sequence with #### for the frame number, or a movie, which needs ffmpeg.\ncolor_space (\"auto\"): `auto` follows the file's tags.\nframe_offset (0): Added to the frame, to find the picture of a sequence or a movie."
    def read_mesh(_self, _name: str | None = None, /, *, file: Port[File | Geometry | Image] = ..., parts: Port[str] = ..., up: Port[Literal["auto", "y", "z"]] = ..., svg: Port[Literal["shapes", "curves"]] = ..., materials: Port[bool] = ..., texture_detail: Port[int] = ..., recenter: Port[bool] = ..., fallback: Port[Geometry] = ...) -> _read_mesh:
        "Reads a model, standing still, from an OBJ, PLY, STL, glTF, GLB, FBX, USD, Alembic or SVG file. Its parts, materials and textures stay on it, and its colours are in `color`.\n\nfile: The mesh file.\nparts (\"\"): The objects to keep, by name, with commas between.\nup (\"auto\"): The axis that points up in the file.\nsvg (\"shapes\"): Whether an SVG gives its filled shapes, or its paths as curves.\nmaterials (true): Keeps the names of parts and materials, and the textures.\ntexture_detail (0 triangles): The most triangles to add, so that the points of coarse faces hold their texture's picture.\nrecenter (true): Brings a model at map coordinates near the origin, where it keeps its shape, and says how far it moved.\nfallback: What to give while `file` is empty."
    def read_particles(_self, _name: str | None = None, /, *, file: Port[File | Geometry | Image] = ..., up: Port[Literal["auto", "y", "z"]] = ...) -> _read_particles:
        "Reads particles from another program: one Alembic, USD, VTK, VTU, classic BGEO, PLY, XYZ or CSV file, or a numbered sequence. Gaps in a sequence are interpolated.\n\nfile: The file, with #### in place of the frame number for a sequence.\nup (\"auto\"): The axis that points up in the file."
    def read_scene(_self, _name: str | None = None, /, *, file: Port[File | Geometry | Image] = ..., parts: Port[str] = ..., up: Port[Literal["auto", "y", "z"]] = ..., clip: Port[str] = ..., loop: Port[bool] = ..., speed: Port[float] = ..., start_frame: Port[float] = ...) -> _read_scene:
        "Reads a model with its animation, and poses it at the current frame: a glTF, GLB, FBX, USD or Alembic file, or a numbered sequence of any meshes.\n\nfile: The model, with #### in place of the frame number for a sequence.\nparts (\"\"): The objects to keep, by name, with commas between.\nup (\"auto\"): The axis that points up in the file.\nclip (\"\"): The animation to play, by name or by number from 1.\nloop (false): Plays the clip over and over.\nspeed (1): How fast the clip plays.\nstart_frame (1): Where the clip's first key falls."
    def read_sound(_self, _name: str | None = None, /, *, file: Port[File | Geometry | Image] = ..., start: Port[float] = ..., volume: Port[float] = ...) -> _read_sound:
        "Reads music from a WAV, FLAC, MP3 or Ogg file. It need not be wired: the timeline shows and plays it, and an MP4 file has it.\n\nfile: The sound file.\nstart (0 s): When it begins.\nvolume (1): Multiplies what is heard."
    def read_volume(_self, _name: str | None = None, /, *, file: Port[File | Geometry | Image] = ..., grid: Port[str] = ..., up: Port[Literal["auto", "y", "z"]] = ..., frame_offset: Port[int] = ...) -> _read_volume:
        "Reads a grid of floats, such as smoke or a level set, from an OpenVDB file or a numbered sequence.\n\nfile: The file, with #### in place of the frame number for a sequence.\ngrid (\"\"): The name of the grid.\nup (\"auto\"): The axis that points up in the file, which does not say.\nframe_offset (0): Added to the frame, to find the file of a sequence."
    def realize(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ...) -> _realize:
        "Makes a real copy of each instance, so that its points can be changed one by one.\n\ngeometry: The instances."
    def refine_tank(_self, _name: str | None = None, /, *, tank: Port[None] = ..., fineness: Port[float] = ...) -> _refine_tank:
        "The same tank with finer cells, and all of its inflows, drains, forces and bodies.\n\ntank: From a `tank`, or from the last node that adds to it.\nfineness (2): The new cells along each old one."
    def remove_attribute(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., name: Port[str] = ...) -> _remove_attribute:
        "Removes attributes from a geometry.\n\ngeometry: What to remove them from.\nname (\"\"): One name, or several with spaces between."
    def render(_self, _name: str | None = None, /, *, scene: Port[None] = ..., camera: Port[None] = ..., samples: Port[int] = ..., noise_threshold: Port[float] = ..., bounces: Port[int] = ..., caustics: Port[float] = ..., clamp: Port[float] = ..., shutter: Port[float] = ..., shutter_steps: Port[int] = ..., camera_motion: Port[bool] = ..., motion_vectors: Port[bool] = ..., mattes: Port[bool] = ..., seed: Port[int] = ...) -> _render:
        "Traces a scene's light, and gives the picture and its passes. `diffuse`, `specular` and `subsurface` add up to `image`.\n\nscene: A chain of objects and lights.\ncamera: The view, its depth of field and the picture's size.\nsamples (32): The most rays for each pixel.\nnoise_threshold (0.01): A pixel takes no more samples once its noise is below this.\nbounces (1): How often light passes from one rough surface to another.\ncaustics (0.2): How much of the light of large lamps and skies is bent by glass, into bright patches in its shadow.\nclamp (10): The most light that one rare path through glass may bring, which keeps fireflies away.\nshutter (0): The share of a frame that the shutter is open, centred on the frame.\nshutter_steps (2): The straight pieces that a blur is made of.\ncamera_motion (true): Counts the camera's own motion in the blur and the `motion` pass.\nmotion_vectors (true): Fills the `motion` pass even if `shutter` is 0.\nmattes (false): Adds a matte of each object and material to `image`, for the `matte` node, and as Cryptomatte in an EXR file.\nseed (0): Each seed gives different random numbers."
    def render_smoke(_self, _name: str | None = None, /, *, smoke: Port[Geometry] = ..., trails: Port[Geometry] = ..., camera: Port[None] = ..., depth: Port[Image] = ..., albedo: Port[Vector] = ..., firelight: Port[float] = ..., sky: Port[Vector] = ..., shutter_open: Port[float] = ..., shutter_close: Port[float] = ..., color: Port[Vector] = ..., brightness: Port[float] = ...) -> _render_smoke:
        "Photographs smoke. It gives no light of its own, and scatters that of the trails and of the sky. Add it to a `long_exposure` that has the same `smoke`, which dims the trails behind it.\n\nsmoke: Points or polylines with `smoke` and `radius`, as `drift_smoke` gives.\ntrails: What lights it.\ncamera: The view, and the size of the picture.\ndepth: The `depth` of a `render`, whose objects hide the smoke behind them.\nalbedo ((0.9, 0.9, 0.9)): The share of the light that it scatters.\nfirelight (1): Multiplies the light that it takes from the trails.\nsky ((0, 0, 0)): The light that falls on it from all round.\nshutter_open (0 s): When the shutter opens.\nshutter_close (60 s): When the shutter closes.\ncolor (attribute `color`, or (1.0, 0.42, 0.12)): The colour of the light.\nbrightness (attribute `brightness`, or 1): The light that a star gives each second."
    def resample(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., mode: Port[Literal["count", "length"]] = ..., count: Port[int] = ..., length: Port[float] = ...) -> _resample:
        "Spaces new points evenly along each polyline, and interpolates their attributes. Triangles and loose points are left out.\n\ngeometry: The polylines.\nmode (\"count\"): Whether to give the number of points or the distance between them.\ncount (32): The points on each polyline.\nlength (0.1 m): The longest step."
    def resize_image(_self, _name: str | None = None, /, *, image: Port[Image] = ..., width: Port[int] = ..., height: Port[int] = ..., camera: Port[None] = ..., fit: Port[Literal["fill", "inside", "width", "stretch"]] = ...) -> _resize_image:
        "Makes a picture larger or smaller, and keeps its light.\n\nimage: The picture.\nwidth (0 px): 0 follows `height`, in the picture's own shape.\nheight (0 px): 0 follows `width`.\ncamera: A camera whose size to take, in place of those.\nfit (\"fill\"): If the shapes differ: `fill` cuts off what is over, `inside` leaves clear bars, `width` matches the sides, as a tracked camera does, and `stretch` distorts."
    def resume_liquid(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., tank: Port[None] = ..., keyframe: Port[int] = ..., bodies: Port[Geometry] = ...) -> _resume_liquid:
        "Passes particles on up to a keyframe, and simulates on from there. Nothing before it is simulated again.\n\nparticles: An edited liquid, with eight particles to each of the tank's cells.\ntank: From a `tank`, or from the last node that adds to it.\nkeyframe (50): The last frame that is passed on.\nbodies: The liquid's `bodies`, if its tank has any."
    def revolve(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., axis: Port[Vector] = ..., center: Port[Vector] = ..., angle: Port[float] = ..., sides: Port[int] = ...) -> _revolve:
        "Turns polylines round an axis, like a lathe. A profile that climbs the axis faces out.\n\ngeometry: The profiles.\naxis ((0, 0, 1)): The direction of the axis.\ncenter ((0, 0, 0) m): A place on the axis.\nangle (360 °): How far round they go.\nsides (48): The number of steps round."
    def running_sum(_self, _name: str | None = None, /, *, value: Port[Vector] = ..., group: Port[int] = ...) -> _running_sum:
        "Adds up a field from element to element, in order. Use it to stack things, or to number or count the members of groups.\n\nvalue (1): What each element adds.\ngroup (0): Elements with the same number here share a sum."
    def salt(_self, _name: str | None = None, /, *, salt: Port[Literal["strontium", "calcium", "sodium", "barium", "copper", "barium_copper", "strontium_copper", "strontium_magnesium", "charcoal", "titanium", "magnesium"]] = ...) -> _salt:
        "The colour that a real star burns with, for any shell's `color`.\n\nsalt (\"strontium\"): The metal in the star."
    def sample(_self, _name: str | None = None, /, *, target: Port[Geometry] = ..., value: Port[Vector] = ..., domain: Port[Literal["point", "polyline", "triangle"]] = ..., by: Port[Literal["index", "id"]] = ..., index: Port[int] = ..., outside: Port[Literal["zero", "clamp", "wrap"]] = ..., id: Port[int] = ...) -> _sample:
        "Reads a field on one element of another geometry, chosen by its index or its id.\n\ntarget: What to read from.\nvalue (position): A field to measure on the target and bring back, such as one of its attributes.\ndomain (\"point\"): Which kind of element of the target to read.\nby (\"index\"): An id stays with its element when others come and go.\nindex (index): Which element.\noutside (\"zero\"): What an index past either end reads.\nid (id): Which element."
    def sample_curve(_self, _name: str | None = None, /, *, target: Port[Geometry] = ..., along: Port[float] = ..., measure: Port[Literal["fraction", "distance"]] = ..., polyline: Port[int] = ..., value: Port[Vector] = ...) -> _sample_curve:
        "Reads a place along a polyline, and the way that it runs there.\n\ntarget: The polylines.\nalong (0.5): How far along.\nmeasure (\"fraction\"): Whether `along` runs from 0 to 1, or is in metres.\npolyline (0): Which of several polylines, from 0.\nvalue (0): A field to measure on the target and bring back, such as one of its attributes."
    def sample_distance(_self, _name: str | None = None, /, *, grid: Port[None] = ..., position: Port[Vector] = ..., reach: Port[float] = ...) -> _sample_distance:
        "Reads a grid of distances as a field.\n\ngrid: The distances.\nposition (position m): Where to read it.\nreach (4 cells): How far from the surface it measures."
    def sample_image(_self, _name: str | None = None, /, *, image: Port[Image] = ..., uv: Port[Vector] = ..., outside: Port[Literal["repeat", "extend", "clear"]] = ...) -> _sample_image:
        "Reads a picture as a field, blending between its pixels.\n\nimage: The picture, such as one from `read_image`.\nuv (attribute `uv`): Where to read it: x and y run from 0 at the bottom left to 1 at the top right.\noutside (\"repeat\"): What lies past its edges."
    def sample_volume(_self, _name: str | None = None, /, *, volume: Port[None] = ..., position: Port[Vector] = ...) -> _sample_volume:
        "Reads a volume as a field.\n\nvolume: From `read_volume` or `fog_volume`.\nposition (position m): Where to read it."
    def separate_xyz(_self, _name: str | None = None, /, *, vector: Port[Vector] = ...) -> _separate_xyz:
        "Splits a vector or a colour into three numbers.\n\nvector ((0, 0, 0)): What to split."
    def set_attribute(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., name: Port[str] = ..., value: Port[Vector] = ..., domain: Port[Literal["point", "polyline", "triangle"]] = ..., selection: Port[bool] = ...) -> _set_attribute:
        "Stores a field on a geometry under a name. Standard names such as `color`, `radius` and `id` get their standard type; any other takes the type of the value.\n\ngeometry: What to store it on.\nname (\"value\"): The attribute's name, without spaces.\nvalue (0): What to store for each element.\ndomain (\"point\"): Which kind of element holds it.\nselection (true): The elements to set."
    def set_position(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., position: Port[Vector] = ..., offset: Port[Vector] = ..., selection: Port[bool] = ..., update_normals: Port[bool] = ...) -> _set_position:
        "Moves each point by a field.\n\ngeometry: The points to move.\nposition (position m): Where each point goes.\noffset ((0, 0, 0) m): Added to the position.\nselection (true): The points to move.\nupdate_normals (true): Recomputes a mesh's `normal` attribute, smooth, to suit its new shape."
    def shape_control(_self, _name: str | None = None, /, *, controls: Port[None] = ..., shape: Port[Geometry] = ..., fit: Port[bool] = ..., scale: Port[float] = ..., position: Port[Vector] = ..., thickness: Port[float] = ...) -> _shape_control:
        "Gathers the liquid into a mesh, some text or an outline.\n\ncontrols: Other controls, which act together with this one.\nshape: A closed mesh is filled.\nfit (true): Sizes it to the tank, and stands it just over the liquid.\nscale (1): Makes it larger or smaller, about its foot.\nposition ((0, 0, 0) m): How far it is then moved.\nthickness (0 m): Of a flat shape or a rope."
    def shape_force(_self, _name: str | None = None, /, *, tank: Port[None] = ..., points: Port[Geometry] = ..., keyframe: Port[int] = ..., window: Port[int] = ..., hold: Port[int] = ..., flow: Port[float] = ...) -> _shape_force:
        "Adds a force to a tank that gathers the nearest liquid into a shape, holds it there, and lets it fall.\n\ntank: From a `tank`, or from the last node that adds to it.\npoints: One for each particle of the shape: twice their `radius` apart, or else half a cell.\nkeyframe (50): The frame at which the shape is whole.\nwindow (12 frames): How long it takes to gather.\nhold (12 frames): How long the liquid keeps a shape after the keyframe, before it falls.\nflow (1): How much the liquid swirls and ripples in the shape."
    def shatter(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., points: Port[Geometry] = ..., count: Port[int] = ..., seed: Port[int] = ...) -> _shatter:
        "Breaks a mesh into solid pieces, one round each of some points. Also called a Voronoi fracture. `instance_pieces` makes them ready to move.\n\ngeometry: The mesh.\npoints: The middles of the pieces.\ncount (40): How many pieces, where there are no `points`.\nseed (0): Each seed gives different random numbers."
    def shed_smoke(_self, _name: str | None = None, /, *, stars: Port[Geometry] = ..., amount: Port[float] = ..., trail: Port[float] = ..., at_birth: Port[float] = ..., at_end: Port[float] = ..., radius: Port[float] = ..., cloud_radius: Port[float] = ..., share: Port[float] = ..., lasts: Port[float] = ...) -> _shed_smoke:
        "The smoke that stars have left where and when they passed, including stars that have gone out. A scene's `smoke` input, or `drift_smoke`, takes it.\n\nstars: Stars or shells.\namount (1): Multiplies all the smoke.\ntrail (8 m²): The light that the smoke of one star's whole path stops.\nat_birth (0 m²): The same for a cloud where it starts, as at a mortar.\nat_end (0 m²): The same for a cloud where it ends, as at a burst.\nradius (0.6 m): The radius of a new puff.\ncloud_radius (7 m): The radius of those clouds.\nshare (0.3): The share of the stars that leave a line.\nlasts (14 s): How long it is until a puff has faded away."
    def shots(_self, _name: str | None = None, /, *, points: Port[Geometry] = ..., start: Port[float] = ..., chase: Port[float] = ..., rounds: Port[int] = ..., interval: Port[float] = ..., fan: Port[int] = ..., fan_angle: Port[float] = ..., fan_delay: Port[float] = ..., zigzag: Port[bool] = ..., aim: Port[Vector] = ..., aim_jitter: Port[float] = ..., time_jitter: Port[float] = ..., seed: Port[int] = ...) -> _shots:
        "Says when and where shells are fired: single shots, salvos, fans and chases. Wire it to the `shots` of any shell.\n\npoints: Where the mortars stand.\nstart (attribute `t`, or 0 s): When the first shot is fired.\nchase (0 s): The delay from each point to the next.\nrounds (1): How many times each point fires.\ninterval (1 s): The delay from each round to the next.\nfan (1): How many shots each point fires in a round, spread from left to right.\nfan_angle (50 °): The angle across a fan.\nfan_delay (0 s): The delay from each shot of a fan to the next.\nzigzag (false): Fires every other round's fan from right to left.\naim (attribute `aim`, or (0.0, 0.0, 1.0)): The way that the mortars point.\naim_jitter (0 °): How far each shot may stray from its aim.\ntime_jitter (0 s): How late each shot may be.\nseed (0): Each seed gives different random numbers."
    def sim_cache(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., frozen: Port[File | Geometry | Image] = ...) -> _sim_cache:
        "Keeps each frame of any geometry on disk, and interpolates between frames. Freeze it to keep those frames as a file of your own, whatever happens to the graph.\n\ngeometry: What is slow to make, such as a `liquid`.\nfrozen: The file to play in place of `geometry`."
    def sky(_self, _name: str | None = None, /, *, image: Port[Image] = ..., top: Port[Vector] = ..., bottom: Port[Vector] = ...) -> _sky:
        "Puts a night sky behind a picture, and makes it opaque.\n\nimage: Linear light on a clear background.\ntop ((0.0004, 0.0007, 0.0025)): The colour at the top of the picture.\nbottom ((0.003, 0.005, 0.014)): The colour at the bottom, toward the horizon."
    def smooth(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., iterations: Port[int] = ..., strength: Port[float] = ..., keep_size: Port[bool] = ..., pin_borders: Port[bool] = ...) -> _smooth:
        "Evens out a mesh or polylines, by moving each point towards its neighbours.\n\ngeometry: What to smooth.\niterations (10): More remove larger bumps.\nstrength (1): How much each point moves.\nkeep_size (true): Keeps it from shrinking.\npin_borders (true): Holds the ends of polylines, and the rims of holes."
    def sort(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., key: Port[Vector] = ..., domain: Port[Literal["point", "polyline", "triangle"]] = ..., reverse: Port[bool] = ...) -> _sort:
        "Puts elements in the order of a field. Those that tie keep their order.\n\ngeometry: What to sort.\nkey (index): The number to sort by, lowest first.\ndomain (\"point\"): Which kind of element to sort.\nreverse (false): Puts the highest first."
    def sound_level(_self, _name: str | None = None, /, *, sound: Port[None] = ..., fall: Port[float] = ...) -> _sound_level:
        "How loud the music is at this frame, in all and in three bands, to drive any port.\n\nsound: From `read_sound`.\nfall (0.15 s): How long a level takes to fall by e after a peak."
    def sparks(_self, _name: str | None = None, /, *, parents: Port[Geometry] = ..., rate: Port[float] = ..., from_age: Port[float] = ..., to_age: Port[float] = ..., life: Port[float] = ..., life_jitter: Port[float] = ..., speed: Port[float] = ..., jitter: Port[float] = ..., axis: Port[Vector] = ..., spread: Port[float] = ..., inherit: Port[float] = ..., drag: Port[float] = ..., gravity: Port[Vector] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., samples: Port[int] = ...) -> _sparks:
        "Sheds sparks from stars as they fly: tails, glitter and fountains. Only the sparks that burn at this frame are made, each from its parent as that was at its birth.\n\nparents: The stars, shells or particles that shed them.\nrate (40 1/s): The sparks that each star sheds.\nfrom_age (0): The share of its life after which a star starts to shed.\nto_age (1): The share of its life at which it stops.\nlife (0.8 s): How long a spark burns.\nlife_jitter (0.6): The share by which each spark's life varies, either way.\nspeed (3 m/s): The speed of the fastest sparks, away from their star.\njitter (0.8): The share by which a spark may be slower.\naxis ((0, 0, 1)): The middle of the spray.\nspread (180 °): How far from `axis` the sparks go.\ninherit (0.15): The share of its parent's `velocity` that a star keeps.\ndrag (3 1/s): How quickly the air slows a star.\ngravity ((0, 0, -9.81) m/s²): The pull on every star.\nwind: The velocity of the air, which acts through drag.\nshutter (attribute `shutter`, or 0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different random numbers.\nsamples (1): How often in each frame animated parents are looked at."
    def sphere(_self, _name: str | None = None, /, *, radius: Port[float] = ..., subdivisions: Port[int] = ..., center: Port[Vector] = ...) -> _sphere:
        "A sphere of nearly equal triangles, with smooth normals.\n\nradius (1 m): The distance from the centre to each point.\nsubdivisions (3): 0 gives 20 triangles, and each step gives four times as many.\ncenter ((0, 0, 0) m): Where the middle of the shape goes."
    def spline(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., point: Port[Vector] | list[Any] = ..., closed: Port[bool] = ..., steps: Port[int] = ...) -> _spline:
        "Draws a smooth curve through control points. Type them, drag them in the viewport, or wire in a geometry.\n\ngeometry: Control points, in place of `point`.\npoint ((0, 0, 0) m): A control point.\nclosed (false): Returns to the first point.\nsteps (12): The segments from one control point to the next."
    def stars_at(_self, _name: str | None = None, /, *, stars: Port[Geometry] = ..., time: Port[float] = ..., clock: Port[Literal["seconds", "age"]] = ...) -> _stars_at:
        "Where the stars are at one moment. Stars that are not burning then are left out.\n\nstars: Stars from `emit_stars` and `flight`.\ntime (1): The moment.\nclock (\"seconds\"): `seconds` counts from the start of the shot."
    def statistics(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., value: Port[float] = ..., domain: Port[Literal["point", "polyline", "triangle"]] = ..., selection: Port[bool] = ...) -> _statistics:
        "Sums up a field over a geometry. With no elements, everything is zero.\n\ngeometry: What to measure the field on.\nvalue (0): The field.\ndomain (\"point\"): The elements to measure it on.\nselection (true): The elements that count."
    def stroke_control(_self, _name: str | None = None, /, *, controls: Port[None] = ..., width: Port[float] = ..., upright: Port[bool] = ..., points: Port[str] = ..., eye: Port[Vector] = ..., direction: Port[Vector] = ..., closed: Port[bool] = ..., reach: Port[float] = ...) -> _stroke_control:
        "Brings a surface to a line that was drawn on the screen. Its two ends, where they meet the surface, set its depth.\n\ncontrols: Other controls, which act together with this one.\nwidth (0 m): How far it spreads along the view.\nupright (false): Stands it upright and spreads it level, and not along the view.\npoints (\"\"): Pairs `x,y` with spaces between: how far right and up each point is, for each metre ahead of `eye`.\neye ((0, -5, 0) m): Where it was drawn from.\ndirection ((0, 1, 0)): The way that the view faced.\nclosed (false): Makes it an outline, which the liquid gathers into.\nreach (0 m): How far round it the liquid moves."
    def subdivide(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., levels: Port[int] = ..., smooth: Port[bool] = ..., scheme: Port[Literal["auto", "catmull_clark", "loop"]] = ...) -> _subdivide:
        "Divides each face of a mesh, and rounds it off. Attributes are blended, and a texture's seams stay closed.\n\ngeometry: The mesh.\nlevels (2): Each gives four times as many faces.\nsmooth (true): Off, the faces are divided and the shape stays.\nscheme (\"auto\"): `auto` is Catmull-Clark if most of the faces were quads, and Loop's scheme if they were triangles."
    def subsurface_material(_self, _name: str | None = None, /, *, model: Port[Literal["dipole", "random_walk", "gather"]] = ..., color: Port[Vector] = ..., material: Port[Literal["custom", "apple", "chicken1", "chicken2", "cream", "ketchup", "marble", "potato", "skimmilk", "skin1", "skin2", "spectralon", "wholemilk"]] = ..., scale: Port[float] = ..., radius: Port[Vector] = ..., ior: Port[float] = ..., specular: Port[float] = ..., roughness: Port[float] = ..., diffusion: Port[float] = ..., single_scattering: Port[float] = ..., cache_points: Port[int] = ..., clarity: Port[float] = ..., most_events: Port[int] = ..., ka: Port[float] = ..., kd: Port[float] = ..., ks: Port[float] = ..., ksub: Port[float] = ..., extinction: Port[Vector] = ..., samples: Port[int] = ..., opacity: Port[float] = ..., bump: Port[float] = ..., bump_height: Port[float] = ..., normal_map: Port[Vector] = ..., texture: Port[Image] = ..., texture_repeats: Port[float] = ..., per_pixel: Port[bool] = ..., name: Port[str] = ...) -> _subsurface_material:
        "A material that light enters at one point and leaves at another, such as wax, marble, skin or milk.\n\nmodel (\"dipole\"): `dipole` is quick and smooth.\ncolor (attribute `color`, or (1.0, 1.0, 1.0)): The colour of a `custom` or `gather` material.\nmaterial (\"marble\"): A measured material, or `custom` for a colour and a radius.\nscale (20 mm): The millimetres of a measured material in one scene unit.\nradius ((0.4, 0.2, 0.1) m): How far red, green and blue light spread in a `custom` material.\nior (1.4): The refractive index: 1 for air, 1.33 for water, 1.5 for glass.\nspecular (1): Multiplies the surface's own reflection.\nroughness (0.1): 0 is polished, and 1 spreads a highlight right out.\ndiffusion (1): Multiplies the light that scatters many times.\nsingle_scattering (1): Multiplies the light that scatters once.\ncache_points (100000): The most points at which entering light is stored.\nclarity (0): At 1, thin parts show a sharp, refracted image of what is behind them, as polished stone does.\nmost_events (0): Ends walks that scatter more often than this.\nka (1): The weight of the ambient light, which is the sky's mean.\nkd (1): The weight of the diffuse light.\nks (1): The weight of the highlight.\nksub (1): The weight of the light from inside.\nextinction ((1, 1, 1)): How fast light fades inside, for each scene unit.\nsamples (16): The rays for each shaded point.\nopacity (1): At 0 it cannot be seen, though it casts a shadow.\nbump (0): Makes the surface look raised or pitted.\nbump_height (0.001 m): How high a `bump` of 1 is.\nnormal_map ((0.5, 0.5, 1)): A tangent-space normal map with green up, from `sample_image`.\ntexture: Multiplies the colour, by the `uv` attribute.\ntexture_repeats (1): How many times the texture repeats.\nper_pixel (true): Works out fields wherever a ray lands.\nname (\"\"): What the `matte` node and Cryptomatte call it."
    def sweep(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., profile: Port[Geometry] = ..., scale: Port[float] = ..., twist: Port[float] = ..., caps: Port[bool] = ...) -> _sweep:
        "Carries a profile along each polyline, to make a pipe, a rail or a ribbon. For round tubes, `tubes` is quicker.\n\ngeometry: The paths.\nprofile: Polylines drawn round the origin in X and Y.\nscale (1): The size of the profile at each point of the path.\ntwist (0 °): How far the profile is turned at each point.\ncaps (true): Closes the ends, where the profile is closed."
    def switch(_self, _name: str | None = None, /, *, condition: Port[bool] = ..., if_false: Any = ..., if_true: Any = ...) -> _switch:
        "Passes on one of two inputs, and does not compute the other. To choose for each element, use `mix`.\n\ncondition (false): Which input to pass on.\nif_false (0): Passed on while the condition is off.\nif_true (0): Passed on while the condition is on."
    def tank(_self, _name: str | None = None, /, *, size: Port[Vector] = ..., corner: Port[Vector] = ..., resolution: Port[int] = ..., obstacles: Port[Geometry] = ..., gravity: Port[Vector] = ..., splashiness: Port[float] = ..., friction: Port[float] = ..., substance: Port[Literal["custom", "water", "milk", "wine", "paint", "honey", "chocolate"]] = ..., surface_tension: Port[float] = ..., mixing: Port[float] = ..., time_scale: Port[float] = ..., open: Port[str] = ..., hollow: Port[bool] = ..., around: Port[Geometry] = ..., margin: Port[float] = ...) -> _tank:
        "The box that a liquid moves in, with its grid, its obstacles, its gravity and the kind of liquid.\n\nsize ((2, 1, 1.5) m): Its inside.\ncorner ((0, 0, 0) m): Its lowest corner.\nresolution (48): The cells along its longest side.\nobstacles: Meshes that the liquid flows round or lies in.\ngravity ((0, 0, -9.81) m/s²): The pull on all of the liquid.\nsplashiness (0.97): The share of FLIP.\nfriction (0.1): The drag of walls and obstacles.\nsubstance (\"custom\"): A real liquid's viscosity and surface tension.\nsurface_tension (0 N/m): Pulls the surface into drops and beads.\nmixing (0 1/s): How quickly colour and other amounts blend between particles that touch.\ntime_scale (1): How fast the liquid's time runs.\nopen (\"\"): The sides that liquid leaves by: any of left, right, front, back, bottom and top, or sides for the first four.\nhollow (false): Closed obstacles are only shells, with room for liquid inside.\naround: Things to fit it round, as they are at frame 1, in place of `size` and `corner`.\nmargin (0.1): The room beside and above those, as a share of their longest side."
    def text(_self, _name: str | None = None, /, *, text: Port[str] = ..., font: Port[File | Geometry | Image] = ..., size: Port[float] = ..., spacing: Port[float] = ..., line_height: Port[float] = ...) -> _text:
        "Letters as a flat mesh, with each line centred.\n\ntext (\"Senrin\"): What to write.\nfont: A TrueType or OpenType font.\nsize (1 m): The size of the type: its em.\nspacing (0): Extra room after each letter, in ems.\nline_height (1.2): From one line to the next, in ems."
    def time(_self, _name: str | None = None, /) -> _time:
        "The moment being computed."
    def time_shift(_self, _name: str | None = None, /, *, value: Any = ..., offset: Port[float] = ..., speed: Port[float] = ...) -> _time_shift:
        "Plays its input earlier, later, faster or slower. It reads frame 1 + (frame - 1) * speed + offset.\n\nvalue (0): What to retime.\noffset (0 frames): How far ahead to read.\nspeed (1): 2 plays twice as fast, and -1 plays backwards."
    def time_step(_self, _name: str | None = None, /) -> _time_step:
        "How long one step of the nearest simulation group lasts: a frame, divided by its substeps."
    def tone_map(_self, _name: str | None = None, /, *, image: Port[Image] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ..., contrast: Port[float] = ..., whiten: Port[float] = ...) -> _tone_map:
        "Fits any amount of light onto a screen: the view transform. The editor and the exported file both show its result.\n\nimage: Linear light.\nview (\"film\"): `film` burns bright cores to white, and dim light keeps its hue.\ncontrast (1.1): For `film`: above 1, it darkens what is below middle grey and brightens what is above.\nwhiten (0.15): For `film`: how soon a bright colour burns out to white."
    def torus(_self, _name: str | None = None, /, *, radius: Port[float] = ..., tube_radius: Port[float] = ..., segments: Port[int] = ..., sides: Port[int] = ..., center: Port[Vector] = ...) -> _torus:
        "A ring doughnut around the Z axis, with smooth normals.\n\nradius (1 m): The distance from the centre to the middle of the tube.\ntube_radius (0.25 m): Half the thickness of the tube.\nsegments (48): The number of steps around the ring.\nsides (16): The number of steps around the tube.\ncenter ((0, 0, 0) m): Where the middle of the shape goes."
    def trails(_self, _name: str | None = None, /, *, stars: Port[Geometry] = ..., samples: Port[int] = ..., window: Port[Literal["whole_life", "between"]] = ..., start: Port[float] = ..., end: Port[float] = ..., velocity: Port[bool] = ...) -> _trails:
        "The path of each star, as a polyline with points at even times.\n\nstars: Stars from `emit_stars` and `flight`.\nsamples (64): The points on each trail.\nwindow (\"whole_life\"): A star's whole life, for a long exposure, or the part between two times, for a frame of an animation.\nstart (0 s): When the window opens.\nend (1 s): When the window closes.\nvelocity (false): Stores the star's `velocity` on each point, for `emit_stars` to inherit."
    def transform(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., translate: Port[Vector] = ..., rotate: Port[Vector] = ..., scale: Port[Vector] = ..., pivot: Port[Vector] = ...) -> _transform:
        "Scales, turns and then moves a geometry. Normals and velocities follow.\n\ngeometry: What to move.\ntranslate ((0, 0, 0) m): How far to move it.\nrotate ((0, 0, 0) °): Turns about X, then Y, then Z.\nscale ((1, 1, 1)): Stretches along each axis, before turning.\npivot ((0, 0, 0) m): The place that scaling and turning leave still."
    def trim(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., start: Port[float] = ..., end: Port[float] = ..., measure: Port[Literal["fraction", "distance"]] = ...) -> _trim:
        "Keeps a stretch of each polyline. Animate `end` to draw it on. Triangles and loose points are left out.\n\ngeometry: The polylines.\nstart (0): Where the stretch starts.\nend (0.5): Where it ends.\nmeasure (\"fraction\"): Whether the ends run from 0 to 1, or are in metres."
    def tubes(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., radius: Port[float] = ..., sides: Port[int] = ..., caps: Port[bool] = ..., smooth: Port[bool] = ..., attributes: Port[str] = ...) -> _tubes:
        "Wraps each polyline in a tube that does not twist. Triangles and single points are left out.\n\ngeometry: The polylines.\nradius (attribute `radius`, or 0.05 m): Half the thickness at each point.\nsides (6): The number of steps around each tube.\ncaps (false): Closes the ends.\nsmooth (false): Adds a `normal` attribute, so that few sides still look round.\nattributes (\"id t color brightness\"): The names to carry to the tubes' points, with spaces between."
    def turbulence(_self, _name: str | None = None, /, *, strength: Port[float] = ..., size: Port[float] = ..., change: Port[float] = ..., octaves: Port[int] = ..., seed: Port[int] = ...) -> _turbulence:
        "Gusts that swirl and change with time, and never bunch particles up.\n\nstrength (10 m/s²): About how hard they push.\nsize (2 m): The width of the largest swirls.\nchange (0.5 1/s): How quickly the pattern changes.\noctaves (2): The number of layers, each twice as fine as the last.\nseed (0): Each seed gives different random numbers."
    def twinkle(_self, _name: str | None = None, /, *, style: Port[Literal["flicker", "glitter", "strobe"]] = ..., mean: Port[float] = ..., rate: Port[float] = ..., duty: Port[float] = ..., amount: Port[float] = ..., seed: Port[int] = ...) -> _twinkle:
        "A brightness for `burn` that changes quickly, and out of step from star to star. It averages `mean`.\n\nstyle (\"flicker\"): `flicker` wavers, `glitter` flashes at random, and `strobe` blinks to a steady beat.\nmean (1): The brightness over a long time.\nrate (8 1/s): How often it changes.\nduty (0.2): The share of the time that a flash is on.\namount (1): The share of the light that twinkles.\nseed (0): Each seed gives different random numbers."
    def value(_self, _name: str | None = None, /, *, value: Port[Vector] = ...) -> _value:
        "Holds a number, vector or colour, so that several nodes can share it.\n\nvalue (0): What to pass on."
    def vector_math(_self, _name: str | None = None, /, *, operation: Port[Literal["add", "subtract", "multiply", "divide", "multiply_add", "pow", "mod", "negate", "abs", "sign", "sqrt", "exp", "expm1", "log", "log2", "log10", "floor", "ceil", "round", "trunc", "fract", "snap", "pingpong", "min", "max", "clamp", "mix", "step", "smoothstep", "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "radians", "degrees", "length", "distance", "dot", "cross", "normalize", "project", "reflect", "angle", "rotate"]] = ..., a: Port[Vector] = ..., b: Port[Vector] = ..., c: Port[Vector] = ...) -> _vector_math:
        "Applies one function to vectors. To scale a vector, multiply it by a number.\n\noperation (\"add\"): The function, named as in formulas.\na ((0, 0, 0)): The first argument.\nb ((0, 0, 0)): The second argument.\nc (1): The third argument, such as the angle to rotate by."
    def volume_distance(_self, _name: str | None = None, /, *, volume: Port[None] = ..., level: Port[float] = ..., cell: Port[float] = ...) -> _volume_distance:
        "A grid of signed distances to the surface of a volume. `grid_surface` then makes its mesh.\n\nvolume: From `read_volume` or `fog_volume`.\nlevel (0): Where the surface lies.\ncell (0 m): The side of a cell."
    def volume_points(_self, _name: str | None = None, /, *, volume: Port[None] = ..., least: Port[float] = ...) -> _volume_points:
        "A point for each voxel of a volume. Those of a fog are puffs, which `render_smoke` photographs.\n\nvolume: From `read_volume` or `fog_volume`.\nleast (0): Thinner fog than this gives no points."
    def vortex(_self, _name: str | None = None, /, *, center: Port[Vector] = ..., axis: Port[Vector] = ..., swirl: Port[float] = ..., inward: Port[float] = ..., lift: Port[float] = ..., reach: Port[float] = ...) -> _vortex:
        "Whirls particles round an axis. Give them some drag, or they fly outward.\n\ncenter ((0, 0, 0) m): A place on the axis.\naxis ((0, 0, 1)): Its direction.\nswirl (10 m/s²): The push round the axis.\ninward (15 m/s²): The pull towards it.\nlift (0 m/s²): The push along it.\nreach (0 m): The distance at which it is half as strong."
    def water(_self, _name: str | None = None, /, *, image: Port[Image] = ..., camera: Port[None] = ..., shore: Port[Vector] = ..., ripples: Port[float] = ..., reflection: Port[float] = ..., hills: Port[float] = ..., time: Port[float] = ..., firelight: Port[float] = ..., reflection_only: Port[bool] = ...) -> _water:
        "Adds rippling water that mirrors the picture, and hills beyond it. It goes between `glow` and `sky`.\n\nimage: Linear light on a clear background.\ncamera: The camera that took the picture, from above the water.\nshore ((0, 0, 0) m): A point on the far shore, under the show.\nripples (0.5): 0 is a flat mirror, and 1 is choppy.\nreflection (0.5): The share of the light that the water gives back.\nhills (30 m): The height of the hills behind the shore.\ntime (0 s): Moves the ripples.\nfirelight (1): How brightly the fireworks in the picture light the hills and the ripples.\nreflection_only (false): Gives only the light in the water, as a layer for compositing."
    def weld(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., distance: Port[float] = ..., selection: Port[bool] = ...) -> _weld:
        "Joins points that are close together. Each joins the first one within reach, and takes its place and attributes. Colours that differ across a seam move to the faces. Triangles that collapse are removed. A polyline's points join only the one before them.\n\ngeometry: What to weld.\ndistance (0.0001 m): How close points must be.\nselection (true): The points that may be joined."
    def whitewater(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., tank: Port[None] = ..., churning: Port[float] = ..., crests: Port[float] = ..., threshold: Port[float] = ..., life: Port[float] = ..., size: Port[float] = ..., start_frame: Port[int] = ..., bodies: Port[Geometry] = ..., seed: Port[int] = ...) -> _whitewater:
        "Foam, spray and bubbles from a liquid, where it churns and at its crests. Changing it does not simulate the liquid again.\n\nparticles: The liquid, with `velocity`.\ntank: From a `tank`, or from the last node that adds to it.\nchurning (1): How much comes from liquid that runs into itself, and traps air.\ncrests (1): How much comes from the tops of waves.\nthreshold (1): How wild the liquid must be to make any.\nlife (1.5 s): About how long foam lasts.\nsize (0.09): The radius of a speck, in the tank's cells.\nstart_frame (1): There is none until after this frame.\nbodies: The liquid's floating bodies, to keep out of.\nseed (0): Each seed gives different random numbers."
    def wrangle(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., formula: Port[str] = ..., domain: Port[Literal["point", "polyline", "triangle"]] = ..., selection: Port[bool] = ..., a: Port[Vector] = ..., b: Port[Vector] = ..., c: Port[Vector] = ..., d: Port[Vector] = ..., e: Port[Vector] = ..., f: Port[Vector] = ...) -> _wrangle:
        "Sets any number of attributes, and moves points, by formulas such as `@heat *= 0.9; @position += normal * @heat;`.\n\ngeometry: What to change.\nformula (\"\"): Statements, each ending in `;`.\ndomain (\"point\"): Which kind of element it runs on.\nselection (true): The elements to change.\na (0): The value of `a` in the formula.\nb (0): The value of `b` in the formula.\nc (0): The value of `c` in the formula.\nd (0): The value of `d` in the formula.\ne (0): The value of `e` in the formula.\nf (0): The value of `f` in the formula."
    def peony(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _peony:
        "A sphere of coloured stars without tails, which go out together.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((1, 0.045, 0.06)): The colour of the stars.\nstars (420): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def chrysanthemum(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _chrysanthemum:
        "A sphere of stars with gold tails, which change colour at the tips.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((0.42, 0.08, 1)): The colour that the tips turn first.\ncolor_2 ((1, 0.04, 0.06)): The colour that they end in.\nstars (300): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def pistil(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _pistil:
        "Three spheres of stars, one inside another, in different colours.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((0.06, 0.22, 1)): The colour of the outer sphere.\ncolor_2 ((1, 0.04, 0.06)): The colour of the middle one.\nstars (360): How many stars the outer sphere has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def willow(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _willow:
        "Long-lived gold stars that the air holds back, so that they droop toward the ground.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((1, 0.4, 0.09)): The colour of the stars.\nstars (170): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def palm(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _palm:
        "A few thick arms above a rising trunk.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((1, 0.4, 0.09)): The colour of the arms.\ncolor_2 ((0.08, 1, 0.2)): The colour of their tips.\nstars (12): How many arms.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (1): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def ring(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _ring:
        "One tilted circle of stars.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((0.05, 0.75, 1)): The colour of the stars.\nstars (64): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def crossette(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _crossette:
        "Stars that each split in four.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((1, 0.4, 0.09)): The colour of the stars before they split.\ncolor_2 ((1, 0.66, 0.32)): The colour of the crosses.\nstars (16): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def strobe(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _strobe:
        "Stars that hang in the air and blink out of step.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((0.85, 0.9, 1)): The colour of the stars.\nstars (420): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def crackle(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _crackle:
        "Gold stars that end in small white bursts.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((1, 0.4, 0.09)): The colour of the stars.\ncolor_2 ((1, 0.9, 0.75)): The colour of the small bursts.\nstars (130): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def senrin(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _senrin:
        "A dark pause, then many small coloured bursts at once.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((1, 0.06, 0.3)): The colour of some of the small bursts.\ncolor_2 ((0.05, 0.75, 1)): The colour of others.\nstars (30): How many small bursts.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def pattern(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., text: Port[str] = ..., mesh: Port[File | Geometry | Image] = ..., image: Port[File | Geometry | Image] = ..., shape: Port[Geometry] = ..., font: Port[File | Geometry | Image] = ..., outline: Port[float] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., find_subject: Port[bool] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ..., light: Port[float] = ...) -> _pattern:
        "Any mesh, text or picture, its shape kept and turned to face the audience. Give it one of them; with none, it is a heart.\n\nshots: When and where to fire, from the `shots` node.\ntext (\"\"): Words to write in the sky.\nmesh: A model in any format that `read_mesh` reads, seen from its most telling side.\nimage: A PNG or JPEG of a figure on a plain or clear background.\nshape: Any mesh or points from the graph.\nfont: A TrueType or OpenType font for `text`.\noutline (0.75): The share of the stars that go on the outline and creases.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((1, 0.045, 0.06)): The colour of the stars, where the shape has no colour of its own.\nstars (600): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nfind_subject (true): Sets aside a mesh's floor or backdrop, stands it up, tries views from all round, and draws only its main lines.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves.\nlight (620): The light that all the stars share."
    def kamuro(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _kamuro:
        "A dense crown of glittering stars that hang, and fall like a bob of hair.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((1, 0.55, 0.22)): The colour of the stars.\nstars (420): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def brocade(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _brocade:
        "A lace of gold dust, shed thickly by stars that are themselves dim.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((1, 0.4, 0.09)): The colour of the stars.\nstars (120): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def horsetail(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _horsetail:
        "A soft break, from which a few long-lived stars pour down together.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((1, 0.4, 0.09)): The colour of the stars.\nstars (55): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def salute(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _salute:
        "A bang: one blinding flash, a puff of white sparks, and a ball of smoke.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((0.85, 0.9, 1)): The colour of the stars.\nstars (260): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def spider(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _spider:
        "A hard break that throws straight, flat legs of charcoal gold.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((1, 0.32, 0.06)): The colour of the stars.\nstars (64): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def bees(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _bees:
        "A swarm of small stars that dart about in tight loops.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((1, 0.56, 0.05)): The colour of the stars.\nstars (150): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def fish(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _fish:
        "Stars that swim away from the break, each wriggling on its own course.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The Japanese shell number, which sets the size.\ncolor ((0.85, 0.9, 1)): The colour of the stars.\nstars (70): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def comet(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., brightness: Port[float] = ..., height: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., smoke: Port[float] = ..., sparks: Port[float] = ...) -> _comet:
        "One bright star that climbs from the ground with a thick, glittering tail.\n\nshots: When and where to fire, from the `shots` node.\nnumber (3): The Japanese shell number, which sets the size.\ncolor ((0.08, 1, 0.2)): The colour of the head.\ncolor_2 ((1, 0.4, 0.09)): The colour of the tail.\nbrightness (1): Multiplies the light.\nheight (0 m): How high it reaches.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nsmoke (1): How much smoke it leaves.\nsparks (750 1/s): The sparks that it sheds."
    def mine(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., life: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., smoke: Port[float] = ...) -> _mine:
        "A spray of stars thrown up from the ground all at once.\n\nshots: When and where to fire, from the `shots` node.\nnumber (3): The Japanese shell number, which sets the size.\ncolor ((1, 0.04, 0.06)): The colour of the stars.\ncolor_2 ((1, 0.4, 0.09)): The colour of their tails.\nstars (70): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): How high it reaches.\nlife (1.7 s): How long the stars burn.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nsmoke (1): How much smoke it leaves."
    def fountain(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., life: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., smoke: Port[float] = ...) -> _fountain:
        "A steady jet of sparks from the ground.\n\nshots: When and where to fire, from the `shots` node.\nnumber (3): The Japanese shell number, which sets the size.\ncolor ((1, 0.66, 0.32)): The colour of the sparks as they leave.\ncolor_2 ((1, 0.26, 0.04)): The colour that they cool to.\nstars (700): The sparks in each second.\nbrightness (1): Multiplies the light.\nheight (0 m): The sparks reach about a third of this.\nlife (5 s): How long it burns.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nsmoke (1): How much smoke it leaves."
    def roman_candle(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., rounds: Port[int] = ..., interval: Port[float] = ..., height: Port[float] = ..., brightness: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., smoke: Port[float] = ...) -> _roman_candle:
        "One tube that fires a coloured star again and again.\n\nshots: When and where to fire, from the `shots` node.\ncolor ((1, 0.045, 0.06)): The colour of the first round, and of every other one.\ncolor_2 ((0.17, 1, 0.16)): The colour of the rounds between.\nrounds (8): How many times it fires.\ninterval (0.6 s): From each round to the next.\nheight (80 m): How high the stars reach.\nbrightness (1): Multiplies the light.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nsmoke (1): How much smoke it leaves."
    def fan_cake(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., rounds: Port[int] = ..., interval: Port[float] = ..., fan: Port[int] = ..., fan_angle: Port[float] = ..., height: Port[float] = ..., brightness: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., smoke: Port[float] = ...) -> _fan_cake:
        "A box of tubes that fires fan after fan of comets.\n\nshots: When and where to fire, from the `shots` node.\ncolor ((0.09, 0.22, 1)): The colour of the first round, and of every other one.\ncolor_2 ((1, 0.045, 0.06)): The colour of the rounds between.\nrounds (4): How many times it fires.\ninterval (1 s): From each round to the next.\nfan (7): The tubes in a round.\nfan_angle (64 °): The angle across them.\nheight (110 m): How high the stars reach.\nbrightness (1): Multiplies the light.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nsmoke (1): How much smoke it leaves."
    def zigzag_cake(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., rounds: Port[int] = ..., interval: Port[float] = ..., fan: Port[int] = ..., fan_angle: Port[float] = ..., height: Port[float] = ..., brightness: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., smoke: Port[float] = ...) -> _zigzag_cake:
        "A box of tubes that sweeps comets from side to side.\n\nshots: When and where to fire, from the `shots` node.\ncolor ((0.17, 1, 0.16)): The colour of the first round, and of every other one.\ncolor_2 ((0.55, 0.12, 1)): The colour of the rounds between.\nrounds (4): How many times it fires.\ninterval (0.8 s): From each round to the next.\nfan (9): The tubes in a round.\nfan_angle (64 °): The angle across them.\nheight (100 m): How high the stars reach.\nbrightness (1): Multiplies the light.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): From 0, where every shell is perfect, to 1: clumps, duds, stragglers, and tails that break into embers.\nsmoke (1): How much smoke it leaves."
    def wax(_self, _name: str | None = None, /, *, color: Port[Vector] = ..., depth: Port[float] = ..., roughness: Port[float] = ..., model: Port[Literal["dipole", "random_walk"]] = ..., clarity: Port[float] = ...) -> _wax:
        "Warm candle wax.\n\ncolor ((0.85, 0.52, 0.18)): The colour of a thick piece.\ndepth (1): Multiplies how far light spreads.\nroughness (0.32): 0 is polished.\nmodel (\"dipole\"): `dipole` is quick and smooth, and `random_walk` is right on thin parts.\nclarity (0): For `random_walk`: at 1, thin parts show a sharp image of what is behind them."
    def jade(_self, _name: str | None = None, /, *, color: Port[Vector] = ..., depth: Port[float] = ..., roughness: Port[float] = ..., model: Port[Literal["dipole", "random_walk"]] = ..., clarity: Port[float] = ...) -> _jade:
        "Polished green jade.\n\ncolor ((0.04, 0.3, 0.11)): The colour of a thick piece.\ndepth (1): Multiplies how far light spreads.\nroughness (0.12): 0 is polished.\nmodel (\"dipole\"): `dipole` is quick and smooth, and `random_walk` is right on thin parts.\nclarity (0): For `random_walk`: at 1, thin parts show a sharp image of what is behind them."
    def skin(_self, _name: str | None = None, /, *, color: Port[Vector] = ..., depth: Port[float] = ..., roughness: Port[float] = ..., model: Port[Literal["dipole", "random_walk"]] = ..., clarity: Port[float] = ..., pores: Port[float] = ..., pore_size: Port[float] = ...) -> _skin:
        "Light skin, which glows red where it is thin.\n\ncolor ((0.66, 0.4, 0.3)): The colour of a thick piece.\ndepth (1): Multiplies how far light spreads.\nroughness (0.45): 0 is polished.\nmodel (\"dipole\"): `dipole` is quick and smooth, and `random_walk` is right on thin parts.\nclarity (0): For `random_walk`: at 1, thin parts show a sharp image of what is behind them.\npores (1): How deep the pores are.\npore_size (0.014 m): From one pore to the next."
    def milk(_self, _name: str | None = None, /, *, color: Port[Vector] = ..., depth: Port[float] = ..., roughness: Port[float] = ..., model: Port[Literal["dipole", "random_walk"]] = ..., clarity: Port[float] = ...) -> _milk:
        "Whole milk.\n\ncolor ((0.91, 0.88, 0.77)): The colour of a thick piece.\ndepth (1): Multiplies how far light spreads.\nroughness (0.06): 0 is polished.\nmodel (\"dipole\"): `dipole` is quick and smooth, and `random_walk` is right on thin parts.\nclarity (0): For `random_walk`: at 1, thin parts show a sharp image of what is behind them."
    def figurine(_self, _name: str | None = None, /) -> _figurine:
        "A sitting rabbit with thin ears, for trying materials on. It fits in a sphere of radius 1 m, and looks toward -X."
    def studio(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., mesh: Port[File | Geometry | Image] = ..., material: Port[None] = ..., turn: Port[float] = ..., tilt: Port[float] = ..., key_light: Port[float] = ..., back_light: Port[float] = ..., samples: Port[int] = ..., width: Port[int] = ..., height: Port[int] = ..., steady: Port[bool] = ..., first_frame: Port[float] = ..., last_frame: Port[float] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., shutter: Port[float] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ..., mattes: Port[bool] = ..., own_maps: Port[bool] = ..., points_and_curves: Port[bool] = ..., caustics: Port[float] = ..., measured_noise: Port[bool] = ...) -> _studio:
        "Frames a mesh, lights it from the front and behind, and renders it on a floor. It suits a mesh of any size.\n\ngeometry: The mesh.\nmesh: A model in any format that `read_mesh` reads, in place of `geometry`.\nmaterial: With nothing wired, a plain one in the mesh's own colours.\nturn (-25 °): Turns the view from the side that shows the mesh best.\ntilt (10 °): Raises the view.\nkey_light (1.1): The light from the front.\nback_light (3): The light from behind.\nsamples (8): The rays for each pixel.\nwidth (1200 px): The width of the picture.\nheight (900 px): The height of the picture.\nsteady (false): Keeps one camera and one floor for an animation.\nfirst_frame (1): The first frame that a steady camera must take in.\nlast_frame (48): The last frame that it must take in.\naperture (0 m): The diameter of the lens, for depth of field.\nfocus_distance (0 m): How far ahead it is sharp.\nshutter (0): Motion blur: the share of a frame that the shutter is open.\nview (\"film\"): The view transform, which fits the light onto a screen.\nmattes (false): Adds a matte of each object and material to `passes`.\nown_maps (true): Uses a model's own roughness, metal, normal, emission and alpha maps.\npoints_and_curves (true): Draws loose points as spheres, and curves as tubes.\ncaustics (0.2): How much of the light is bent by glass, into bright patches in its shadow.\nmeasured_noise (true): Denoises by each pixel's own noise, which keeps highlights and fine detail."
    def swatch(_self, _name: str | None = None, /, *, scene: Port[None] = ..., material: Port[None] = ..., label: Port[str] = ..., position: Port[Vector] = ...) -> _swatch:
        "Adds a figurine in some material to a scene, with a label under it.\n\nscene: The objects and lights so far.\nmaterial: What the figurine is made of.\nlabel (\"\"): The words under it.\nposition ((0, 0, 0) m): Where its middle is."
    def rising_tail(_self, _name: str | None = None, /, *, shells: Port[Geometry] = ..., brightness: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _rising_tail:
        "The glittering tail of a shell on its way up, the flash as it breaks, and their smoke. The shell presets use it.\n\nshells: The `shells` of a `launch` node.\nbrightness (1): Multiplies the light.\nflash (1): The brightness of the flash at the break.\nsmoke (1): How much smoke it leaves."
    def night_scene(_self, _name: str | None = None, /, *, trails: Port[Geometry] = ..., position: Port[Vector] = ..., target: Port[Vector] = ..., field_of_view: Port[float] = ..., exposure: Port[float] = ..., glow: Port[float] = ..., ripples: Port[float] = ..., hills: Port[float] = ..., lamps: Port[int] = ..., width: Port[int] = ..., height: Port[int] = ..., camera: Port[None] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., shutter: Port[float] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ..., smoke: Port[Geometry] = ..., wind: Port[Vector] = ..., smoke_light: Port[float] = ..., firelight: Port[float] = ..., whiten: Port[float] = ...) -> _night_scene:
        "A show seen across water at night, with hills and a lit shore. The mortars stand along X, at the water's height of 0.\n\ntrails: The trails of the shells, merged.\nposition ((0, -900, 40) m): Where the camera is.\ntarget ((0, 0, 95) m): The point in the middle of the picture.\nfield_of_view (33 °): The angle from the bottom of the picture to the top.\nexposure (0 stops): Brightens or darkens the fireworks.\nglow (0.4): The share of the light that spreads into a halo.\nripples (0.5): 0 is a flat mirror, and 1 is choppy.\nhills (34 m): The height of the hills behind the shore.\nlamps (220): The lights along the shore.\nwidth (1280 px): The width of the picture.\nheight (720 px): The height of the picture.\ncamera: A camera to use in place of its own, such as from `read_camera`.\naperture (0 m): The diameter of the lens, for depth of field.\nfocus_distance (0 m): How far ahead it is sharp.\nshutter (0): Blurs the motion of the camera, over this share of a frame.\nview (\"film\"): The view transform, which fits the light onto a screen.\nsmoke: The `smoke` of the shells or of `cues`.\nwind ((3, 0.5, 0) m/s): What the smoke drifts on.\nsmoke_light (3): How brightly the fireworks light the smoke.\nfirelight (1): How brightly they light the hills and the ripples.\nwhiten (0.35): How soon a star's core burns out to white."
    def plate_scene(_self, _name: str | None = None, /, *, trails: Port[Geometry] = ..., smoke: Port[Geometry] = ..., wind: Port[Vector] = ..., smoke_light: Port[float] = ..., plate: Port[File | Geometry | Image] = ..., frame_offset: Port[int] = ..., camera: Port[None] = ..., stand_ins: Port[Geometry] = ..., firelight: Port[float] = ..., position: Port[Vector] = ..., target: Port[Vector] = ..., field_of_view: Port[float] = ..., exposure: Port[float] = ..., glow: Port[float] = ..., width: Port[int] = ..., height: Port[int] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., shutter: Port[float] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ..., whiten: Port[float] = ...) -> _plate_scene:
        "A show laid over filmed footage, seen through its tracked camera.\n\ntrails: The trails of the shells, merged.\nsmoke: The `smoke` of the shells or of `cues`.\nwind ((3, 0.5, 0) m/s): What the smoke drifts on.\nsmoke_light (3): How brightly the fireworks light the smoke.\nplate: The footage: a movie, a sequence with #### for the frame number, or one picture.\nframe_offset (0): Added to the frame, to find the plate's.\ncamera: A camera to use in place of its own, such as from `read_camera`.\nstand_ins: Rough meshes of what is in the plate.\nfirelight (4): How brightly the fireworks light the stand-ins.\nposition ((0, -900, 40) m): Where the camera is.\ntarget ((0, 0, 95) m): The point in the middle of the picture.\nfield_of_view (33 °): The angle from the bottom of the picture to the top.\nexposure (0 stops): Brightens or darkens the fireworks.\nglow (0.4): The share of the light that spreads into a halo.\nwidth (1280 px): The width of the picture.\nheight (720 px): The height of the picture.\naperture (0 m): The diameter of the lens, for depth of field.\nfocus_distance (0 m): How far ahead it is sharp.\nshutter (0): Blurs the motion of the camera, over this share of a frame.\nview (\"film\"): The view transform, which fits the light onto a screen.\nwhiten (0.35): How soon a star's core burns out to white."
    def photograph(_self, _name: str | None = None, /, *, trails: Port[Geometry] = ..., direction: Port[Vector] = ..., shutter_open: Port[float] = ..., shutter_close: Port[float] = ..., exposure: Port[float] = ..., glow: Port[float] = ..., width: Port[int] = ..., height: Port[int] = ..., steady: Port[bool] = ..., first_frame: Port[float] = ..., last_frame: Port[float] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ...) -> _photograph:
        "Frames trails or points, and develops a long exposure of them on a night sky.\n\ntrails: Polylines with a time `t` on each point, or points.\ndirection ((0, 1, 0)): The way that the camera looks.\nshutter_open (0 s): When the shutter opens, from the burst.\nshutter_close (60 s): When the shutter closes.\nexposure (0.7 stops): Brightens or darkens the picture.\nglow (0.4): The share of the light that spreads into a halo.\nwidth (1600 px): The width of the picture.\nheight (1200 px): The height of the picture.\nsteady (false): Keeps one camera and one exposure for an animation.\nfirst_frame (1): The first frame that a steady camera must take in.\nlast_frame (48): The last frame that it must take in.\naperture (0 m): The diameter of the lens, for depth of field.\nfocus_distance (0 m): How far ahead it is sharp.\nview (\"film\"): The view transform, which fits the light onto a screen."
    def liquid_edit(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., tank: Port[None] = ..., controls: Port[None] = ..., keyframe: Port[int] = ..., window: Port[int] = ..., carry: Port[float] = ..., hold: Port[int] = ..., flow: Port[float] = ..., guided: Port[bool] = ..., fineness: Port[float] = ..., eddies: Port[float] = ..., radius: Port[float] = ..., move_cost: Port[float] = ..., bend_cost: Port[float] = ..., falloff: Port[Literal["compact", "exponential"]] = ..., spacing: Port[float] = ..., fade: Port[Stops] = ..., bodies: Port[Geometry] = ..., thin_liquid: Port[bool] = ..., smoothing: Port[float] = ..., level: Port[float] = ..., thin_parts: Port[bool] = ...) -> _liquid_edit:
        "Reshapes a liquid at one frame. The edit fades in over the frames before, and the liquid flows on from it afterwards.\n\nparticles: From a `liquid`, a cache, or an earlier `liquid_edit`.\ntank: Their tank.\ncontrols: Drags, strokes, shapes and the rest.\nkeyframe (50): The frame to reshape.\nwindow (0 frames): How long the edit takes to fade in.\ncarry (1.3): How much speed carries through the keyframe.\nhold (12 frames): How long the liquid keeps a shape after the keyframe, before it falls.\nflow (1): How much the liquid swirls and ripples in a shape.\nguided (false): Makes `particles` a finer simulation that follows the edit.\nfineness (2): The guided liquid's cells along each of the tank's.\neddies (1): How much small eddies stir the guided liquid.\nradius (0 m): How far the liquid moves round a control that has no `reach`.\nmove_cost (0.001): The cost of moving far.\nbend_cost (0.1): The cost of bending along a stroke.\nfalloff (\"compact\"): `compact` ends at the radius.\nspacing (0 m): How far apart the particles are.\nfade ([(0, 0, \"smooth\"), (1, 1, \"smooth\")]): The share of the edit, from the start of the window to the keyframe.\nbodies: The liquid's `bodies`, if any float in it.\nthin_liquid (true): Lets controls take hold of jets, sheets and drops, with a reach to suit them.\nsmoothing (1.4): As on `liquid_surface`.\nlevel (0.5): As on `liquid_surface`.\nthin_parts (true): As on `liquid_surface`."
    def night_view(_self, _name: str | None = None, /, *, trails: Port[Geometry] = ..., position: Port[Vector] = ..., target: Port[Vector] = ..., field_of_view: Port[float] = ..., exposure: Port[float] = ..., glow: Port[float] = ..., width: Port[int] = ..., height: Port[int] = ..., camera: Port[None] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., shutter: Port[float] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ...) -> _night_view:
        "Photographs trails against a night sky, with a camera and an exposure that hold still.\n\ntrails: Polylines that give light, such as those from `live_trails` and `burn`.\nposition ((0, -12, 2) m): Where the camera is.\ntarget ((0, 0, 1) m): The point in the middle of the picture.\nfield_of_view (30 °): The angle from the bottom of the picture to the top.\nexposure (-2 stops): Brightens or darkens the trails.\nglow (0.3): The share of the light that spreads into a halo.\nwidth (1280 px): The width of the picture.\nheight (720 px): The height of the picture.\ncamera: A camera to use in place of its own, such as from `read_camera`.\naperture (0 m): The diameter of the lens, for depth of field.\nfocus_distance (0 m): How far ahead it is sharp.\nshutter (0): Blurs the motion of the camera, over this share of a frame.\nview (\"film\"): The view transform, which fits the light onto a screen."
    def night_set(_self, _name: str | None = None, /, *, trails: Port[Geometry] = ..., geometry: Port[Geometry] = ..., material: Port[None] = ..., position: Port[Vector] = ..., target: Port[Vector] = ..., field_of_view: Port[float] = ..., exposure: Port[float] = ..., glow: Port[float] = ..., firelight: Port[float] = ..., moonlight: Port[float] = ..., samples: Port[int] = ..., width: Port[int] = ..., height: Port[int] = ..., camera: Port[None] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., shutter: Port[float] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ..., denoise_frames: Port[int] = ...) -> _night_set:
        "Photographs trails among solid things at night. The solids hide the trails behind them, and are lit by them and by the moon.\n\ntrails: Polylines that give light, such as those from `live_trails` and `burn`.\ngeometry: The solids: meshes or instances.\nmaterial: With nothing wired, a plain one in their own colours.\nposition ((0, -12, 2) m): Where the camera is.\ntarget ((0, 0, 1) m): The point in the middle of the picture.\nfield_of_view (30 °): The angle from the bottom of the picture to the top.\nexposure (-2 stops): Brightens or darkens the trails.\nglow (0.3): The share of the light that spreads into a halo.\nfirelight (1): How strongly the trails light the solids.\nmoonlight (0.15): The cold light from above.\nsamples (8): The rays for each pixel.\nwidth (1280 px): The width of the picture.\nheight (720 px): The height of the picture.\ncamera: A camera to use in place of its own, such as from `read_camera`.\naperture (0 m): The diameter of the lens, for depth of field.\nfocus_distance (0 m): How far ahead it is sharp.\nshutter (0): Motion blur: the share of a frame that the shutter is open.\nview (\"film\"): The view transform, which fits the light onto a screen.\ndenoise_frames (1): The frames on each side that keep an animation from flickering."
    def day_set(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., material: Port[None] = ..., position: Port[Vector] = ..., target: Port[Vector] = ..., field_of_view: Port[float] = ..., sun_azimuth: Port[float] = ..., sun_elevation: Port[float] = ..., ground_height: Port[float] = ..., ground_color: Port[Vector] = ..., samples: Port[int] = ..., width: Port[int] = ..., height: Port[int] = ..., camera: Port[None] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., shutter: Port[float] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ..., denoise_frames: Port[int] = ...) -> _day_set:
        "Renders solid things on the ground in daylight, with a camera that you place.\n\ngeometry: The solids: meshes or instances.\nmaterial: With nothing wired, a plain one in their own colours.\nposition ((0, -12, 2) m): Where the camera is.\ntarget ((0, 0, 1) m): The point in the middle of the picture.\nfield_of_view (30 °): The angle from the bottom of the picture to the top.\nsun_azimuth (-50 °): Which way the sun lies.\nsun_elevation (42 °): How high the sun is.\nground_height (-0.001 m): Where the ground is.\nground_color ((0.3, 0.29, 0.27)): The colour of the ground.\nsamples (8): The rays for each pixel.\nwidth (1280 px): The width of the picture.\nheight (720 px): The height of the picture.\ncamera: A camera to use in place of its own, such as from `read_camera`.\naperture (0 m): The diameter of the lens, for depth of field.\nfocus_distance (0 m): How far ahead it is sharp.\nshutter (0): Motion blur: the share of a frame that the shutter is open.\nview (\"film\"): The view transform, which fits the light onto a screen.\ndenoise_frames (1): The frames on each side that keep an animation from flickering."
    def teapot(_self, _name: str | None = None, /) -> _teapot:
        "A teapot, turned and swept from splines. It fits in a sphere of radius 1 m, and pours toward +X."
    def tabletop(_self, _name: str | None = None, /, *, scene: Port[None] = ..., position: Port[Vector] = ..., target: Port[Vector] = ..., field_of_view: Port[float] = ..., table_height: Port[float] = ..., table_color: Port[Vector] = ..., key_light: Port[float] = ..., back_light: Port[float] = ..., samples: Port[int] = ..., width: Port[int] = ..., height: Port[int] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., shutter: Port[float] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ..., denoise_frames: Port[int] = ..., caustics: Port[float] = ..., mattes: Port[bool] = ...) -> _tabletop:
        "Renders a scene on a table between two soft boxes. They keep to the camera's distance, so it suits any size.\n\nscene: The objects.\nposition ((0, -0.5, 0.25) m): Where the camera is.\ntarget ((0, 0, 0.05) m): The point in the middle of the picture.\nfield_of_view (20 °): The angle from the bottom of the picture to the top.\ntable_height (-1e-5 m): Where the table is.\ntable_color ((0.5, 0.48, 0.45)): The colour of the table.\nkey_light (1): The light from the front and the left.\nback_light (0.6): The light from behind and the right.\nsamples (16): The rays for each pixel.\nwidth (1000 px): The width of the picture.\nheight (750 px): The height of the picture.\naperture (0 m): The diameter of the lens, for depth of field.\nfocus_distance (0 m): How far ahead it is sharp.\nshutter (0): Motion blur: the share of a frame that the shutter is open.\nview (\"film\"): The view transform, which fits the light onto a screen.\ndenoise_frames (1): The frames on each side that keep an animation from flickering.\ncaustics (1): How much of the light is bent by glass, into bright patches in its shadow.\nmattes (false): Adds a matte of each object and material to `passes`."
    def foam(_self, _name: str | None = None, /, *, scene: Port[None] = ..., points: Port[Geometry] = ..., size: Port[float] = ..., color: Port[Vector] = ..., bubbles: Port[bool] = ...) -> _foam:
        "Adds the points of a `whitewater` to a scene, as small white balls.\n\nscene: The objects and lights so far, if there are any.\npoints: From a `whitewater`.\nsize (1): Multiplies the radius of each.\ncolor ((0.9, 0.93, 0.95)): The colour of the foam.\nbubbles (true): Whether to show those that are under the surface."

class _add_layer(Node):
    image: Output[Image]

class _age(Node):
    age: Output[float]
    seconds: Output[float]

class _align_rotation(Node):
    rotation: Output[tuple[float, float, float]]

class _area_light(Node):
    scene: Output[Any]

class _assign_material(Node):
    material: Output[Any]

class _attract(Node):
    force: Output[tuple[float, float, float]]

class _beats(Node):
    shots: Output[Geometry]

class _best_view(Node):
    direction: Output[tuple[float, float, float]]

class _blend_edit(Node):
    geometry: Output[Geometry]

class _blur(Node):
    image: Output[Image]

class _blur_attribute(Node):
    value: Output[Any]

class _bounds(Node):
    min: Output[tuple[float, float, float]]
    max: Output[tuple[float, float, float]]
    center: Output[tuple[float, float, float]]
    size: Output[tuple[float, float, float]]
    radius: Output[float]

class _box(Node):
    geometry: Output[Geometry]

class _burn(Node):
    trails: Output[Geometry]

class _burst(Node):
    stars: Output[Geometry]

class _camera(Node):
    camera: Output[Any]

class _cell_noise(Node):
    value: Output[float]
    distance: Output[float]
    edge: Output[float]
    center: Output[tuple[float, float, float]]

class _circle(Node):
    geometry: Output[Geometry]

class _classify_particles(Node):
    particles: Output[Geometry]

class _color_ramp(Node):
    color: Output[tuple[float, float, float]]

class _combine_grids(Node):
    grid: Output[Any]

class _combine_xyz(Node):
    vector: Output[tuple[float, float, float]]

class _compare(Node):
    value: Output[bool]

class _control_shapes(Node):
    points: Output[Geometry]

class _copy_to_points(Node):
    geometry: Output[Geometry]

class _count(Node):
    points: Output[int]
    polylines: Output[int]
    triangles: Output[int]

class _crop_image(Node):
    image: Output[Image]

class _cues(Node):
    trails: Output[Geometry]
    smoke: Output[Geometry]
    shots: Output[Geometry]

class _curl_noise(Node):
    vector: Output[tuple[float, float, float]]

class _curve(Node):
    value: Output[float]

class _curve_control(Node):
    controls: Output[Any]

class _cylinder(Node):
    geometry: Output[Geometry]

class _deform(Node):
    geometry: Output[Geometry]

class _delete(Node):
    geometry: Output[Geometry]

class _denoise(Node):
    image: Output[Image]

class _dilate(Node):
    grid: Output[Any]

class _distant_light(Node):
    scene: Output[Any]

class _drag_control(Node):
    controls: Output[Any]

class _drain(Node):
    tank: Output[Any]

class _drift_smoke(Node):
    smoke: Output[Geometry]

class _edit_window(Node):
    window: Output[int]
    gathering: Output[int]
    start: Output[int]
    end: Output[int]
    only_deforms: Output[bool]

class _emissive_material(Node):
    material: Output[Any]

class _emit_particles(Node):
    particles: Output[Geometry]

class _emit_stars(Node):
    stars: Output[Geometry]

class _environment_light(Node):
    scene: Output[Any]

class _erase_control(Node):
    controls: Output[Any]

class _erase_particles(Node):
    particles: Output[Geometry]
    removed: Output[Geometry]

class _erode(Node):
    grid: Output[Any]

class _exposure(Node):
    image: Output[Image]

class _expression(Node):
    value: Output[Any]

class _extrude(Node):
    geometry: Output[Geometry]

class _find_erased(Node):
    erased: Output[Geometry]

class _find_subject(Node):
    geometry: Output[Geometry]
    aside: Output[Geometry]

class _firework_light(Node):
    scene: Output[Any]

class _fit(Node):
    geometry: Output[Geometry]

class _fit_deformation(Node):
    deformation: Output[Any]
    residual: Output[float]
    targets: Output[Geometry]
    primitives: Output[Geometry]
    strokes: Output[Geometry]

class _flight(Node):
    stars: Output[Geometry]

class _floating_body(Node):
    tank: Output[Any]

class _fog_volume(Node):
    volume: Output[Any]

class _follow_curve(Node):
    force: Output[tuple[float, float, float]]

class _frame_camera(Node):
    camera: Output[Any]

class _gather_frames(Node):
    geometry: Output[Geometry]

class _gather_liquid(Node):
    particles: Output[Geometry]
    next_id: Output[int]
    bodies: Output[Geometry]
    memory: Output[float]

class _get_attribute(Node):
    value: Output[Any]

class _glass_material(Node):
    material: Output[Any]

class _glow(Node):
    image: Output[Image]

class _grade(Node):
    image: Output[Image]

class _grid(Node):
    geometry: Output[Geometry]

class _grid_surface(Node):
    geometry: Output[Geometry]

class _grid_volume(Node):
    volume: Output[Any]

class _ground(Node):
    scene: Output[Any]

class _guided_liquid(Node):
    particles: Output[Geometry]
    next_id: Output[int]
    bodies: Output[Geometry]
    memory: Output[float]

class _hold_frame(Node):
    value: Output[Any]

class _id(Node):
    value: Output[int]

class _image_add(Node):
    image: Output[Image]

class _image_mix(Node):
    image: Output[Image]

class _image_multiply(Node):
    image: Output[Image]

class _image_shape(Node):
    geometry: Output[Geometry]

class _index(Node):
    value: Output[int]

class _inflow(Node):
    tank: Output[Any]

class _instance(Node):
    geometry: Output[Geometry]

class _instance_pieces(Node):
    geometry: Output[Geometry]

class _island(Node):
    index: Output[int]
    center: Output[tuple[float, float, float]]

class _iteration(Node):
    index: Output[int]
    count: Output[int]
    fraction: Output[float]

class _join_points(Node):
    geometry: Output[Geometry]

class _launch(Node):
    shells: Output[Geometry]
    bursts: Output[Geometry]

class _line(Node):
    geometry: Output[Geometry]

class _liquid(Node):
    particles: Output[Geometry]
    next_id: Output[int]
    bodies: Output[Geometry]
    memory: Output[float]

class _liquid_force(Node):
    tank: Output[Any]

class _liquid_surface(Node):
    geometry: Output[Geometry]

class _live_trails(Node):
    trails: Output[Geometry]

class _logic(Node):
    value: Output[bool]

class _long_exposure(Node):
    image: Output[Image]

class _map_range(Node):
    value: Output[Any]

class _match_points(Node):
    geometry: Output[Geometry]

class _math(Node):
    value: Output[Any]

class _matte(Node):
    image: Output[Image]

class _merge(Node):
    geometry: Output[Geometry]

class _mesh_distance(Node):
    grid: Output[Any]

class _mix(Node):
    value: Output[Any]

class _morph(Node):
    geometry: Output[Geometry]

class _move_particles(Node):
    particles: Output[Geometry]
    impacts: Output[Geometry]
    deaths: Output[Geometry]

class _nearest(Node):
    position: Output[tuple[float, float, float]]
    distance: Output[float]
    normal: Output[tuple[float, float, float]]
    value: Output[Any]
    index: Output[int]
    found: Output[bool]

class _neighbors(Node):
    count: Output[int]
    to_center: Output[tuple[float, float, float]]
    apart: Output[tuple[float, float, float]]
    value: Output[Any]
    distance: Output[float]
    index: Output[int]

class _noise(Node):
    value: Output[float]
    vector: Output[tuple[float, float, float]]

class _normal(Node):
    value: Output[tuple[float, float, float]]

class _object(Node):
    scene: Output[Any]

class _opening(Node):
    grid: Output[Any]

class _over(Node):
    image: Output[Image]

class _palette(Node):
    color: Output[tuple[float, float, float]]
    outline_color: Output[tuple[float, float, float]]

class _particle_distance(Node):
    grid: Output[Any]

class _pass_(Node):
    value: Output[Any]

class _patch_control(Node):
    controls: Output[Any]

class _pick_parts(Node):
    geometry: Output[Geometry]
    removed: Output[Geometry]

class _pin_control(Node):
    controls: Output[Any]

class _place_image(Node):
    image: Output[Image]

class _plain_material(Node):
    material: Output[Any]

class _point_light(Node):
    scene: Output[Any]

class _points(Node):
    geometry: Output[Geometry]

class _points_in_volume(Node):
    geometry: Output[Geometry]

class _points_on_faces(Node):
    geometry: Output[Geometry]

class _polyline_fraction(Node):
    value: Output[float]

class _position(Node):
    value: Output[tuple[float, float, float]]

class _random(Node):
    value: Output[Any]

class _raycast(Node):
    position: Output[tuple[float, float, float]]
    distance: Output[float]
    normal: Output[tuple[float, float, float]]
    value: Output[Any]
    index: Output[int]
    found: Output[bool]

class _read_camera(Node):
    camera: Output[Any]

class _read_image(Node):
    image: Output[Image]

class _read_mesh(Node):
    geometry: Output[Geometry]

class _read_particles(Node):
    geometry: Output[Geometry]

class _read_scene(Node):
    geometry: Output[Geometry]

class _read_sound(Node):
    sound: Output[Any]

class _read_volume(Node):
    volume: Output[Any]

class _realize(Node):
    geometry: Output[Geometry]

class _refine_tank(Node):
    tank: Output[Any]

class _remove_attribute(Node):
    geometry: Output[Geometry]

class _render(Node):
    image: Output[Image]
    diffuse: Output[Image]
    specular: Output[Image]
    subsurface: Output[Image]
    shadow: Output[Image]
    alpha: Output[Image]
    depth: Output[Image]
    normal: Output[Image]
    albedo: Output[Image]
    motion: Output[Image]
    noise: Output[Image]

class _render_smoke(Node):
    image: Output[Image]

class _resample(Node):
    geometry: Output[Geometry]

class _resize_image(Node):
    image: Output[Image]

class _resume_liquid(Node):
    particles: Output[Geometry]
    next_id: Output[int]
    bodies: Output[Geometry]
    memory: Output[float]

class _revolve(Node):
    geometry: Output[Geometry]

class _running_sum(Node):
    value: Output[Any]
    before: Output[Any]
    total: Output[Any]

class _salt(Node):
    color: Output[tuple[float, float, float]]

class _sample(Node):
    value: Output[Any]
    found: Output[bool]

class _sample_curve(Node):
    position: Output[tuple[float, float, float]]
    tangent: Output[tuple[float, float, float]]
    value: Output[Any]
    length: Output[float]

class _sample_distance(Node):
    distance: Output[float]
    direction: Output[tuple[float, float, float]]

class _sample_image(Node):
    color: Output[tuple[float, float, float]]
    brightness: Output[float]
    alpha: Output[float]

class _sample_volume(Node):
    value: Output[float]
    gradient: Output[tuple[float, float, float]]

class _separate_xyz(Node):
    x: Output[float]
    y: Output[float]
    z: Output[float]

class _set_attribute(Node):
    geometry: Output[Geometry]

class _set_position(Node):
    geometry: Output[Geometry]

class _shape_control(Node):
    controls: Output[Any]

class _shape_force(Node):
    tank: Output[Any]

class _shatter(Node):
    geometry: Output[Geometry]

class _shed_smoke(Node):
    smoke: Output[Geometry]

class _shots(Node):
    shots: Output[Geometry]

class _sim_cache(Node):
    geometry: Output[Geometry]

class _sky(Node):
    image: Output[Image]

class _smooth(Node):
    geometry: Output[Geometry]

class _sort(Node):
    geometry: Output[Geometry]

class _sound_level(Node):
    loudness: Output[float]
    bass: Output[float]
    middle: Output[float]
    treble: Output[float]

class _sparks(Node):
    stars: Output[Geometry]

class _sphere(Node):
    geometry: Output[Geometry]

class _spline(Node):
    geometry: Output[Geometry]

class _stars_at(Node):
    points: Output[Geometry]

class _statistics(Node):
    min: Output[float]
    max: Output[float]
    mean: Output[float]
    sum: Output[float]

class _stroke_control(Node):
    controls: Output[Any]

class _subdivide(Node):
    geometry: Output[Geometry]

class _subsurface_material(Node):
    material: Output[Any]
    free_path: Output[float]
    reflectance: Output[tuple[float, float, float]]

class _sweep(Node):
    geometry: Output[Geometry]

class _switch(Node):
    value: Output[Any]

class _tank(Node):
    tank: Output[Any]
    cell: Output[float]

class _text(Node):
    geometry: Output[Geometry]

class _time(Node):
    seconds: Output[float]
    frame: Output[float]
    fps: Output[float]

class _time_shift(Node):
    value: Output[Any]

class _time_step(Node):
    seconds: Output[float]

class _tone_map(Node):
    image: Output[Image]

class _torus(Node):
    geometry: Output[Geometry]

class _trails(Node):
    trails: Output[Geometry]

class _transform(Node):
    geometry: Output[Geometry]

class _trim(Node):
    geometry: Output[Geometry]

class _tubes(Node):
    geometry: Output[Geometry]

class _turbulence(Node):
    force: Output[tuple[float, float, float]]

class _twinkle(Node):
    brightness: Output[float]

class _value(Node):
    value: Output[Any]

class _vector_math(Node):
    vector: Output[tuple[float, float, float]]
    value: Output[float]

class _volume_distance(Node):
    grid: Output[Any]

class _volume_points(Node):
    geometry: Output[Geometry]

class _vortex(Node):
    force: Output[tuple[float, float, float]]

class _water(Node):
    image: Output[Image]

class _weld(Node):
    geometry: Output[Geometry]

class _whitewater(Node):
    points: Output[Geometry]
    next_id: Output[int]

class _wrangle(Node):
    geometry: Output[Geometry]

class _peony(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _chrysanthemum(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _pistil(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _willow(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _palm(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _ring(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _crossette(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _strobe(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _crackle(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _senrin(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _pattern(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _kamuro(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _brocade(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _horsetail(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _salute(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _spider(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _bees(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _fish(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _comet(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _mine(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _fountain(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _roman_candle(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _fan_cake(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _zigzag_cake(Node):
    trails: Output[Geometry]
    stars: Output[Geometry]
    smoke: Output[Geometry]

class _wax(Node):
    material: Output[Any]

class _jade(Node):
    material: Output[Any]

class _skin(Node):
    material: Output[Any]

class _milk(Node):
    material: Output[Any]

class _figurine(Node):
    geometry: Output[Geometry]

class _studio(Node):
    image: Output[Image]
    passes: Output[Image]

class _swatch(Node):
    scene: Output[Any]

class _rising_tail(Node):
    trails: Output[Geometry]
    smoke: Output[Geometry]

class _night_scene(Node):
    image: Output[Image]
    light: Output[Image]
    layers: Output[Image]
    smoke: Output[Geometry]

class _plate_scene(Node):
    image: Output[Image]
    layers: Output[Image]

class _photograph(Node):
    image: Output[Image]
    light: Output[Image]

class _liquid_edit(Node):
    particles: Output[Geometry]
    surface: Output[Geometry]
    guided: Output[Geometry]
    fine_tank: Output[Any]
    classified: Output[Geometry]
    residual: Output[float]
    targets: Output[Geometry]
    deformation: Output[Any]
    bodies: Output[Geometry]
    strokes: Output[Geometry]
    window: Output[int]
    start: Output[int]
    end: Output[int]

class _night_view(Node):
    image: Output[Image]
    light: Output[Image]

class _night_set(Node):
    image: Output[Image]

class _day_set(Node):
    image: Output[Image]

class _teapot(Node):
    geometry: Output[Geometry]

class _tabletop(Node):
    image: Output[Image]
    passes: Output[Image]

class _foam(Node):
    scene: Output[Any]
