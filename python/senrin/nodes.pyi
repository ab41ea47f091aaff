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
        "Adds a layer (AOV) to a picture, for its EXR file. Add layers last, since nodes that change a picture drop them.\n\nimage: The main picture, with any layers that it has.\nlayer: A picture of the same size.\nname (\"layer\"): The layer's name."
    def age(_self, _name: str | None = None, /) -> _age:
        "How far through its life a star or a particle is, at each point of its trail."
    def align_rotation(_self, _name: str | None = None, /, *, direction: Port[Vector] = ..., axis: Port[Literal["z", "x", "y"]] = ..., up: Port[Vector] = ..., rotation: Port[Vector] = ..., amount: Port[float] = ...) -> _align_rotation:
        "Makes a rotation that points one axis along a direction. A rotation is a vector: the axis to turn about, times the angle in radians.\n\ndirection (normal): Where the axis is to point.\naxis (\"z\"): The local axis to point along `direction`.\nup ((0, 0, 0)): The up vector, which sets the roll about `direction`; zero adds no roll.\nrotation ((0, 0, 0)): The rotation to start from.\namount (1): How much of the turn to make."
    def area_light(_self, _name: str | None = None, /, *, scene: Port[None] = ..., position: Port[Vector] = ..., target: Port[Vector] = ..., color: Port[Vector] = ..., intensity: Port[float] = ..., width: Port[float] = ..., height: Port[float] = ...) -> _area_light:
        "A soft box: a rectangle that shines from one side.\n\nscene: The objects and lights so far, if there are any.\nposition ((-3, -3, 3) m): Where its middle is.\ntarget ((0, 0, 0) m): The point that it faces.\ncolor ((1, 1, 1)): The colour of the light.\nintensity (1): The brightness at `target`, whatever its distance.\nwidth (2 m): The width of the rectangle, along its horizontal edge.\nheight (2 m): The height of the rectangle."
    def assign_material(_self, _name: str | None = None, /, *, base: Port[None] = ..., material: Port[None] = ..., parts: Port[str] = ..., slots: Port[str] = ..., selection: Port[bool] = ...) -> _assign_material:
        "Assigns a material to part of a model, chosen by part name, material slot or a field. Chain one for each material, and wire the last to `object` or `studio`.\n\nbase: The material for everything that is not chosen, or the previous `assign_material` in a chain.\nmaterial: The material for the chosen parts, slots and faces.\nparts (\"\"): The names of the model's parts, with commas between.\nslots (\"\"): The names of the model's own materials, with commas between.\nselection (true): Which faces get the material, among those that `parts` and `slots` match."
    def attract_force(_self, _name: str | None = None, /, *, target: Port[Geometry] = ..., center: Port[Vector] = ..., strength: Port[float] = ..., softness: Port[float] = ..., falloff: Port[float] = ...) -> _attract_force:
        "Pulls particles towards a place, or towards the nearest part of a geometry.\n\ntarget: A mesh, polylines or points.\ncenter ((0, 0, 0) m): The point that particles are pulled to when no `target` is wired.\nstrength (10 m/s²): How strongly particles are pulled.\nsoftness (0.25 m): The pull eases off within this distance, so that they can settle.\nfalloff (0 m): The distance at which the force drops to half strength."
    def beats(_self, _name: str | None = None, /, *, sound: Port[None] = ..., tapped: Port[str] = ..., every: Port[int] = ..., skip: Port[int] = ...) -> _beats:
        "Makes a point at the origin for each beat of the music, with its time in `t`. Wire them to a shell's `shots` to make it burst on the beats. Cues on the timeline snap to them.\n\nsound: From `read_sound`.\ntapped (\"\"): Your own beat times in seconds, separated by spaces, which replace the detected beats.\nevery (1): Keeps one beat in this many, such as 4 for each bar.\nskip (0): The beats to leave out at the start."
    def best_view(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., method: Port[Literal["telling", "broadside"]] = ..., turn: Port[float] = ..., tilt: Port[float] = ...) -> _best_view:
        "The direction from which a mesh is easiest to recognise.\n\ngeometry: The mesh to look at.\nmethod (\"telling\"): `telling` tries views from all sides, and picks the one that shows most of the shape.\nturn (0 °): Orbits the view around the mesh, to the right.\ntilt (0 °): Raises the viewer, to look down on the mesh."
    def blend_edit(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., particles: Port[Geometry] = ..., deformation: Port[None] = ..., keyframe: Port[int] = ..., window: Port[int] = ..., fade: Port[Stops] = ..., carry: Port[float] = ...) -> _blend_edit:
        "Fades a deformation in over the frames before a keyframe, moving it along with the liquid. Other frames pass through unchanged.\n\ngeometry: What to deform: the particles, or their surface, which is far quicker.\nparticles: The particles whose motion the deformation follows.\ndeformation: From a `fit_deformation`.\nkeyframe (50): The frame at which the deformation is fitted, and reaches full strength.\nwindow (50 frames): How long the fade takes.\nfade ([(0, 0, \"smooth\"), (1, 1, \"smooth\")]): The strength of the deformation over time, from the start of the window to the keyframe.\ncarry (1.3): Follow-through: the edit's speed at the keyframe, as a multiple of its average speed."
    def blur(_self, _name: str | None = None, /, *, image: Port[Image] = ..., radius: Port[float] = ...) -> _blur:
        "Softens a picture with a nearly Gaussian blur, at the same cost for any radius.\n\nimage: Any picture.\nradius (4 px): The size of the blur, as the standard deviation of its Gaussian."
    def blur_attribute(_self, _name: str | None = None, /, *, value: Port[Vector] = ..., iterations: Port[int] = ..., weight: Port[float] = ...) -> _blur_attribute:
        "Softens a field by averaging it along the edges of a mesh or of polylines. For loose points, use `neighbors`.\n\nvalue (0): What to blur.\niterations (5): How many times to blur.\nweight (1): How strongly each point is blurred."
    def bounds(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ...) -> _bounds:
        "Measures a geometry's axis-aligned bounding box. With no points, every output is zero.\n\ngeometry: What to measure."
    def box(_self, _name: str | None = None, /, *, size: Port[Vector] = ..., center: Port[Vector] = ...) -> _box:
        "A box along the axes.\n\nsize ((1, 1, 1) m): The length of its edges.\ncenter ((0, 0, 0) m): Where the middle of the shape goes."
    def burn(_self, _name: str | None = None, /, *, trails: Port[Geometry] = ..., ramp: Port[Stops] = ..., color: Port[Vector] = ..., color_by_age: Port[Stops] = ..., brightness: Port[float] = ..., brightness_by_age: Port[Stops] = ..., radius: Port[float] = ..., radius_by_age: Port[Stops] = ...) -> _burn:
        "Gives trails their colour, brightness and radius over each star's life. A star starts in the colours of the ramp, and changes to its own.\n\ntrails: Trails, particles, or points from `stars_at`.\nramp: The colour of every star over its life, from birth at 0 to its end at 1.\ncolor (attribute `color`, or (1.0, 0.06, 0.1)): Each star's own colour.\ncolor_by_age: The blend over a star's life, from `ramp` at 0 to its own `color` at 1.\nbrightness (1): The light that a star gives each second.\nbrightness_by_age: Multiplies the brightness over a star's life.\nradius (0.05 m): The radius of a trail.\nradius_by_age: Multiplies the radius over a star's life."
    def burst(_self, _name: str | None = None, /, *, parents: Port[Geometry] = ..., pattern: Port[Geometry] = ..., count: Port[int] = ..., radius: Port[float] = ..., jitter: Port[float] = ..., life: Port[float] = ..., life_jitter: Port[float] = ..., spread: Port[float] = ..., axis: Port[Vector] = ..., tumble: Port[float] = ..., spin: Port[float] = ..., inherit: Port[float] = ..., drag: Port[float] = ..., gravity: Port[Vector] = ..., wind: Port[Vector] = ..., flaws: Port[float] = ..., seed: Port[int] = ...) -> _burst:
        "Bursts each point into stars, in a sphere, a cone or any pattern. Their speed is set so that they reach `radius` just as they burn out.\n\nparents: A point for each burst, with its time in `t`.\npattern: Points around the origin that give the burst its shape: each becomes a star, and passes on its attributes.\ncount (300): The stars in each burst, where there is no pattern.\nradius (attribute `shell_radius`, or 85 m): How far the outermost stars fly.\njitter (0.02): Random variation in each star's speed.\nlife (attribute `shell_life`, or 2 s): How long the stars burn.\nlife_jitter (0.05): Random variation in each star's life.\nspread (180 °): The angle between `axis` and the edge of the cone of stars, when there is no `pattern`.\naxis ((0, 0, 1)): The direction of the cone of stars, or of the pattern's Z axis.\ntumble (180 °): The largest random tilt of each burst away from `axis`.\nspin (180 °): The largest random rotation of each burst about `axis`.\ninherit (1): How much of its parent's `velocity` a star inherits.\ndrag (1.8 /s): Air resistance: raise it to make stars slow down sooner.\ngravity ((0, 0, -9.81) m/s²): The pull on every star.\nwind: The velocity of the wind.\nflaws (attribute `flaws`, or 0): Makes each burst irregular, with clumps, gaps, stars that fail and stars that lag behind.\nseed (0): Each seed gives different random numbers."
    def camera(_self, _name: str | None = None, /, *, position: Port[Vector] = ..., target: Port[Vector] = ..., roll: Port[float] = ..., projection: Port[Literal["perspective", "orthographic"]] = ..., view_height: Port[float] = ..., lens: Port[Literal["field_of_view", "focal_length"]] = ..., focal_length: Port[float] = ..., film_back: Port[float] = ..., field_of_view: Port[float] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., width: Port[int] = ..., height: Port[int] = ..., instead: Port[None] = ...) -> _camera:
        "A camera that looks from one point at another.\n\nposition ((0, -200, 0) m): Where the camera is.\ntarget ((0, 0, 0) m): The point in the middle of the picture.\nroll (0 °): Rolls the camera about its line of sight, clockwise as seen from behind.\nprojection (\"perspective\"): With `perspective`, distant objects look smaller.\nview_height (2 m): The height of the area that an orthographic camera sees.\nlens (\"field_of_view\"): Whether to set the lens by its field of view, or by focal length and film back like a real camera.\nfocal_length (50 mm): The focal length of the lens.\nfilm_back (36 mm): The width of the film or the sensor, which the picture's width fills.\nfield_of_view (30 °): The vertical field of view.\naperture (0 m): The diameter of the lens opening: raise it for a shallower depth of field, or use 0 to keep everything sharp.\nfocus_distance (0 m): The distance to the plane in focus, which Focus in the viewport can pick.\nwidth (1600 px): The width of the picture.\nheight (1200 px): The height of the picture.\ninstead: A camera that overrides this one, such as one from `read_camera` that replaces a preset's own."
    def cell_noise(_self, _name: str | None = None, /, *, position: Port[Vector] = ..., scale: Port[float] = ..., jitter: Port[float] = ..., seed: Port[int] = ...) -> _cell_noise:
        "Divides space into cells round random centres, for scales, cracks and clumps. Also called Voronoi or Worley noise.\n\nposition (position m): Where to sample it.\nscale (2 /m): Higher gives smaller cells.\njitter (1): 0 puts the centres on a regular grid.\nseed (0): Each seed gives different random numbers."
    def circle(_self, _name: str | None = None, /, *, radius: Port[float] = ..., count: Port[int] = ..., fill: Port[bool] = ..., center: Port[Vector] = ...) -> _circle:
        "A closed polyline around the Z axis, anticlockwise from +X.\n\nradius (1 m): The distance from the centre to each point.\ncount (32): The number of points.\nfill (false): Covers the inside with triangles that face up.\ncenter ((0, 0, 0) m): Where the middle of the shape goes."
    def classify_particles(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., grid: Port[None] = ...) -> _classify_particles:
        "Sorts particles into interior, solid boundary, free surface and spray.\n\nparticles: Any points.\ngrid: The liquid, usually after an `opening`."
    def color_ramp(_self, _name: str | None = None, /, *, factor: Port[float] = ..., ramp: Port[Stops] = ...) -> _color_ramp:
        "Turns a number into a colour along a gradient.\n\nfactor (0.5): The position on the ramp.\nramp ([(0, (0, 0, 0)), (1, (1, 1, 1))]): The colours, and where each one sits."
    def combine_grids(_self, _name: str | None = None, /, *, grid: Port[None] = ..., others: Port[None] | list[Any] = ..., operation: Port[Literal["union", "difference", "intersection"]] = ..., blend: Port[float] = ...) -> _combine_grids:
        "Combines signed distance fields (SDFs) by a boolean union, difference or intersection. `grid_surface` makes a mesh of the result.\n\ngrid: The first grid.\nothers: The grids to combine with `grid`.\noperation (\"union\"): `union` joins the shapes, `difference` cuts `others` out of `grid`, and `intersection` keeps only their overlap.\nblend (0 m): Rounds the seams over about this distance."
    def combine_xyz(_self, _name: str | None = None, /, *, x: Port[float] = ..., y: Port[float] = ..., z: Port[float] = ...) -> _combine_xyz:
        "Makes a vector from three numbers. It serves as a colour too.\n\nx (0): The first component, or red.\ny (0): The second component, or green.\nz (0): The third component, or blue."
    def compare(_self, _name: str | None = None, /, *, operation: Port[Literal["less", "less_equal", "greater", "greater_equal", "equal", "not_equal"]] = ..., a: Port[Vector] = ..., b: Port[Vector] = ..., tolerance: Port[float] = ...) -> _compare:
        "Compares two values, to make a selection or a condition. Vectors and colours can only be equal or not.\n\noperation (\"less\"): The comparison to make.\na (0): The value to test.\nb (0): What to test it against.\ntolerance (1e-5): The largest difference that counts as equal."
    def copy_to_points(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., points: Port[Geometry] = ..., selection: Port[bool] = ..., scale: Port[Vector] = ..., rotate: Port[Vector] = ..., align: Port[bool] = ..., direction: Port[Vector] = ...) -> _copy_to_points:
        "Puts a copy of a geometry on each point of another. Each copy inherits its point's attributes, which are not rotated and replace its own of the same name. A mesh keeps its own normals and `uv`.\n\ngeometry: What to copy.\npoints: Where the copies go.\nselection (true): The points that get a copy.\nscale ((1, 1, 1)): Stretches along each axis, before turning.\nrotate ((0, 0, 0) °): Turns about X, then Y, then Z.\nalign (false): Points each copy's Z axis along `direction`, after `rotate`.\ndirection (normal): Where each copy's Z axis points."
    def count(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ...) -> _count:
        "Counts a geometry's points, polylines and triangles, including those inside each instance.\n\ngeometry: What to count."
    def crop_image(_self, _name: str | None = None, /, *, image: Port[Image] = ..., left: Port[int] = ..., right: Port[int] = ..., top: Port[int] = ..., bottom: Port[int] = ...) -> _crop_image:
        "Cuts the edges off a picture, or adds to them.\n\nimage: The picture.\nleft (0 px): The pixels to cut from the left.\nright (0 px): The pixels to cut from the right.\ntop (0 px): The pixels to cut from the top.\nbottom (0 px): The pixels to cut from the bottom."
    def cues(_self, _name: str | None = None, /, *, sheet: Port[str] = ..., file: Port[File | Geometry | Image] = ..., shells: Port[Geometry] | list[Any] = ..., flaws: Port[float] = ..., brightness: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ...) -> _cues:
        "Fires a show from a cue sheet, where each cue names a shell and the time of its burst. The cues appear on the timeline; drag a shell there to add one.\n\nsheet (\"\"): Lines of CSV.\nfile: A CSV file of more cues, which is read again when it changes.\nshells: Shells of your own, such as a `pattern` with a logo.\nflaws (0.5): How irregular the shells are.\nbrightness (1): Multiplies the light of every shell.\nflash (1): The brightness of the flash as each shell breaks.\nsmoke (1): How much smoke the shells leave.\nwind ((0, 0, 0) m/s): The velocity of the wind.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different random numbers."
    def curl_noise(_self, _name: str | None = None, /, *, position: Port[Vector] = ..., scale: Port[Vector] = ..., octaves: Port[int] = ..., roughness: Port[float] = ..., phase: Port[float] = ..., seed: Port[int] = ...) -> _curl_noise:
        "Swirling, divergence-free noise, like the flow of smoke. Points that follow it neither bunch up nor spread out.\n\nposition (position m): Where to sample it.\nscale ((1, 1, 1) /m): Higher gives smaller features.\noctaves (2): The number of layers, each twice as fine as the last.\nroughness (0.5): The strength of each octave relative to the one before.\nphase (0): Changes the pattern smoothly.\nseed (0): Each seed gives different random numbers."
    def curve(_self, _name: str | None = None, /, *, factor: Port[float] = ..., curve: Port[Stops] = ...) -> _curve:
        "Reshapes a number with a drawn curve.\n\nfactor (0.5): The position along the curve's horizontal axis.\ncurve ([(0, 0), (1, 1)]): The result for each factor."
    def curve_control(_self, _name: str | None = None, /, *, controls: Port[None] = ..., curve: Port[Geometry] = ..., width: Port[float] = ..., across: Port[Vector] = ..., reach: Port[float] = ...) -> _curve_control:
        "Pulls a liquid's surface to curves that are wired in as geometry.\n\ncontrols: Other controls, which act together with this one.\ncurve: Polylines that come near the surface somewhere.\nwidth (0 m): The width of the ribbon that each curve pulls the surface to.\nacross ((0, 0, 0)): The direction of the ribbon's width.\nreach (0 m): The radius of influence: how far around this control the liquid moves."
    def curve_force(_self, _name: str | None = None, /, *, target: Port[Geometry] = ..., speed: Port[float] = ..., pull: Port[float] = ..., grip: Port[float] = ..., falloff: Port[float] = ...) -> _curve_force:
        "Steers particles along the nearest polyline, and back towards it when they stray.\n\ntarget: The polylines.\nspeed (5 m/s): The speed that particles aim for along the polyline.\npull (2 /s): How quickly stray particles return to the polyline, as a speed for each metre that they are away from it.\ngrip (4 /s): How quickly particles match the velocity that the polyline asks for.\nfalloff (0 m): The distance at which the force drops to half strength."
    def cylinder(_self, _name: str | None = None, /, *, radius: Port[float] = ..., top_radius: Port[float] = ..., height: Port[float] = ..., sides: Port[int] = ..., rows: Port[int] = ..., caps: Port[bool] = ..., center: Port[Vector] = ...) -> _cylinder:
        "A cylinder or a cone along the Z axis.\n\nradius (1 m): The radius at the bottom.\ntop_radius (1 m): The radius at the top.\nheight (2 m): The distance from the bottom to the top.\nsides (32): The number of steps around the axis.\nrows (1): The number of steps from the bottom to the top.\ncaps (true): Closes the ends.\ncenter ((0, 0, 0) m): Where the middle of the shape goes."
    def deform(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., deformation: Port[None] = ..., amount: Port[float] = ...) -> _deform:
        "Applies a deformation to any geometry. Use it to sculpt a mesh without changing its volume.\n\ngeometry: The geometry to deform.\ndeformation: From a `fit_deformation`.\namount (1): The strength of the deformation: 1 reaches the controls, and -1 reverses that move."
    def delete(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., selection: Port[bool] = ..., domain: Port[Literal["point", "polyline", "triangle"]] = ..., invert: Port[bool] = ..., keep_points: Port[bool] = ...) -> _delete:
        "Removes the selected elements. Removing a point also removes the triangles that use it, and splits its polyline.\n\ngeometry: What to remove elements from.\nselection (true): The elements to remove.\ndomain (\"point\"): Which kind of element the selection picks.\ninvert (false): Keeps the selection and removes the rest.\nkeep_points (false): Keeps the points of removed polylines and triangles, even if nothing else uses them."
    def denoise(_self, _name: str | None = None, /, *, image: Port[Image] = ..., normal: Port[Image] = ..., albedo: Port[Image] = ..., motion: Port[Image] = ..., noise: Port[Image] = ..., own_passes: Port[bool] = ..., strength: Port[float] = ..., frames: Port[int] = ...) -> _denoise:
        "Removes the noise from a render, using its passes to keep edges sharp. In an animation it also uses the neighbouring frames, to prevent flicker.\n\nimage: The picture, or any pass of light.\nnormal: The render's `normal`.\nalbedo: The render's `albedo`.\nmotion: The render's `motion`.\nnoise: The render's `noise`.\nown_passes (true): Reads any pass that is not wired from the layers of `image`, and keeps those layers in the output.\nstrength (1): How strongly to denoise.\nframes (1): How many frames before and after are used to prevent flicker, which needs the `motion` pass."
    def dilate(_self, _name: str | None = None, /, *, grid: Port[None] = ..., radius: Port[float] = ...) -> _dilate:
        "Moves a grid's surface outward.\n\ngrid: A signed distance field (SDF), such as from `particle_distance` or `mesh_distance`.\nradius (3 cells): How far the surface moves."
    def distant_light(_self, _name: str | None = None, /, *, scene: Port[None] = ..., azimuth: Port[float] = ..., elevation: Port[float] = ..., color: Port[Vector] = ..., intensity: Port[float] = ..., angle: Port[float] = ...) -> _distant_light:
        "A light as far away as the sun, for a key light or a back light.\n\nscene: The objects and lights so far, if there are any.\nazimuth (-45 °): The direction that the light comes from: 0 is in front, at -Y, 90 is on the right, and 180 is behind.\nelevation (35 °): The light's angle above the horizon.\ncolor ((1, 1, 1)): The colour of the light.\nintensity (1): The brightness.\nangle (5 °): The light's angular diameter."
    def drag_control(_self, _name: str | None = None, /, *, controls: Port[None] = ..., from_: Port[Vector] = ..., to: Port[Vector] = ..., reach: Port[float] = ...) -> _drag_control:
        "Pulls one point of a surface to another place.\n\ncontrols: Other controls, which act together with this one.\nfrom_ ((0, 0, 0) m): Where the drag starts.\nto ((0, 0, 0.3) m): Where the grabbed point is pulled to.\nreach (0 m): The radius of influence: how far around this control the liquid moves."
    def drain(_self, _name: str | None = None, /, *, tank: Port[None] = ..., geometry: Port[Geometry] = ..., on: Port[bool] = ...) -> _drain:
        "Adds a drain to a tank: a mesh that removes any liquid that enters it.\n\ntank: From a `tank`, or from the last node that adds to it.\ngeometry: A volume, or a flat opening.\non (true): Key it to open and close the drain."
    def drift_smoke(_self, _name: str | None = None, /, *, smoke: Port[Geometry] = ..., wind: Port[Vector] = ..., rise: Port[float] = ..., turbulence: Port[float] = ..., eddy_size: Port[float] = ..., diffusion: Port[float] = ..., seed: Port[int] = ...) -> _drift_smoke:
        "Moves smoke with the wind, according to its age. The smoke rises, swirls and spreads, and its total amount stays the same.\n\nsmoke: From `shed_smoke`, or any points with a time `t`.\nwind ((3, 0.5, 0) m/s): The velocity of the air.\nrise (0.4 m/s): How fast it rises.\nturbulence (1.2 m/s): How fast the swirls move it.\neddy_size (70 m): The size of the largest swirls.\ndiffusion (0.45 m²/s): How fast the puffs widen and thin out.\nseed (0): Each seed gives different random numbers."
    def edit_window(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., tank: Port[None] = ..., controls: Port[None] = ..., deformation: Port[None] = ..., shapes: Port[Geometry] = ..., erased: Port[Geometry] = ..., keyframe: Port[int] = ..., window: Port[int] = ..., hold: Port[int] = ..., fps: Port[float] = ...) -> _edit_window:
        "Finds how long an edit should take to fade in: about as long as gravity would need for the same move.\n\nparticles: The unedited liquid.\ntank: From a `tank`, or from the last node that adds to it.\ncontrols: The edit's controls.\ndeformation: From a `fit_deformation`.\nshapes: From a `shape_targets`.\nerased: From a `find_erased`.\nkeyframe (50): The frame that the edit reshapes.\nwindow (0 frames): Sets the length of the fade by hand.\nhold (12 frames): How long the liquid keeps a shape after the keyframe, before it falls.\nfps (24): The frame rate."
    def emissive_material(_self, _name: str | None = None, /, *, color: Port[Vector] = ..., intensity: Port[float] = ..., texture: Port[Image] = ..., texture_repeats: Port[float] = ..., per_pixel: Port[bool] = ..., name: Port[str] = ...) -> _emissive_material:
        "A material that gives light, from both sides, and lights the objects round it.\n\ncolor (attribute `color`, or (1.0, 1.0, 1.0)): The colour of the light.\nintensity (1): Multiplies the colour.\ntexture: A texture that multiplies the colour, mapped by the `uv` attribute.\ntexture_repeats (1): How many times the texture repeats.\nper_pixel (true): Evaluates fields at every shading point, for fine detail.\nname (\"\"): The name to select it by in the `matte` node and in Cryptomatte."
    def emit_particles(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., source: Port[Geometry] = ..., mode: Port[Literal["rate", "each_point"]] = ..., rate: Port[float] = ..., from_: Port[Literal["auto", "points", "faces", "volume"]] = ..., density: Port[float] = ..., count: Port[float] = ..., speed: Port[float] = ..., jitter: Port[float] = ..., direction: Port[Vector] = ..., spread: Port[float] = ..., inherit: Port[float] = ..., life: Port[float] = ..., life_jitter: Port[float] = ..., spin_speed: Port[float] = ..., seed: Port[int] = ...) -> _emit_particles:
        "Emits particles at each substep of a simulation group. They inherit the source's attributes, and its velocity if it moves. Fields on `speed` and the ports below it are evaluated on the new particles.\n\nparticles: The existing particles: wire in the simulation's state.\nsource: The geometry to emit from.\nmode (\"rate\"): `rate` is a steady stream.\nrate (200 /s): How many particles the whole source emits per second.\nfrom_ (\"auto\"): `auto` takes the source's faces, or else its polylines, or else its points.\ndensity (1): The relative density: higher values emit more of the particles.\ncount (5): How many particles each point emits per substep.\nspeed (5 m/s): The launch speed of the fastest particles.\njitter (0.3): Random variation in each particle's speed.\ndirection (normal): The direction in which particles are launched.\nspread (20 °): The angle between `direction` and the edge of the spray.\ninherit (1): How much of the source's velocity they keep.\nlife (2 s): How long they live.\nlife_jitter (0.3): Random variation in each particle's life.\nspin_speed (0 °/s): Gives each particle a random `rotation`, and a random `spin` up to this speed.\nseed (0): Each seed gives different random numbers."
    def emit_stars(_self, _name: str | None = None, /, *, points: Port[Geometry] = ..., speed: Port[float] = ..., jitter: Port[float] = ..., shape: Port[float] = ..., center: Port[Vector] = ..., normal: Port[Vector] = ..., inherit: Port[float] = ..., birth: Port[float] = ..., life: Port[float] = ..., life_jitter: Port[float] = ..., seed: Port[int] = ...) -> _emit_stars:
        "Turns points into stars, with a launch velocity, a birth time and a lifetime. Each point of a trail launches its star at the time that the trail passed it.\n\npoints: Where the stars start.\nspeed (60 m/s): The launch speed.\njitter (0.05): Random variation in each star's speed.\nshape (1): 0 launches along the normal, so a cube gives six jets.\ncenter ((0, 0, 0) m): The point that `shape` launches away from.\nnormal (normal): The direction of launch when `shape` is 0.\ninherit (1): How much of its parent's `velocity` a star inherits.\nbirth (attribute `t`, or 0 s): When the star is launched.\nlife (2 s): How long the star burns.\nlife_jitter (0): Random variation in each star's life.\nseed (0): Each seed gives different random numbers."
    def environment_light(_self, _name: str | None = None, /, *, scene: Port[None] = ..., image: Port[Image] = ..., color: Port[Vector] = ..., intensity: Port[float] = ..., rotate: Port[float] = ..., visible: Port[bool] = ...) -> _environment_light:
        "Light from the whole sky: one colour, or a panorama.\n\nscene: The objects and lights so far, if there are any.\nimage: A latitude-longitude panorama, such as an EXR from `read_image`.\ncolor ((1, 1, 1)): The colour of the light.\nintensity (1): Multiplies the colour and the panorama.\nrotate (0 °): Turns the panorama about Z.\nvisible (false): Shows the environment as the background."
    def erase_control(_self, _name: str | None = None, /, *, controls: Port[None] = ..., points: Port[str] = ..., radius: Port[float] = ...) -> _erase_control:
        "Erases the liquid that a brush touches, on earlier frames too, back to when it left the main body. A separate blob is erased whole.\n\ncontrols: Other controls, which act together with this one.\npoints (\"\"): The brush positions on the liquid at the keyframe, each as `x,y,z`, with spaces between them.\nradius (0 m): The radius of the brush."
    def erase_particles(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., erased: Port[Geometry] = ...) -> _erase_particles:
        "Leaves out the particles that have been erased by this frame.\n\nparticles: The liquid, with `id`.\nerased: From a `find_erased`."
    def erode(_self, _name: str | None = None, /, *, grid: Port[None] = ..., radius: Port[float] = ...) -> _erode:
        "Moves a grid's surface inward.\n\ngrid: A signed distance field (SDF), such as from `particle_distance` or `mesh_distance`.\nradius (3 cells): How far the surface moves."
    def exposure(_self, _name: str | None = None, /, *, image: Port[Image] = ..., stops: Port[float] = ..., automatic: Port[bool] = ..., meter: Port[Image] = ...) -> _exposure:
        "Makes a picture brighter or darker.\n\nimage: Linear light.\nstops (0): Each stop doubles the light.\nautomatic (false): Auto exposure: before `stops`, scales the picture so that half of its light is in pixels brighter than 1.\nmeter: The picture that `automatic` measures, if not `image` itself."
    def expression(_self, _name: str | None = None, /, *, formula: Port[str] = ..., a: Port[Vector] = ..., b: Port[Vector] = ..., c: Port[Vector] = ..., d: Port[Vector] = ..., e: Port[Vector] = ..., f: Port[Vector] = ...) -> _expression:
        "Computes a formula, such as `sin(position.x * a) * @radius`. It works on numbers, vectors and colours.\n\nformula (\"a\"): The formula.\na (0): The value of `a` in the formula.\nb (0): The value of `b` in the formula.\nc (0): The value of `c` in the formula.\nd (0): The value of `d` in the formula.\ne (0): The value of `e` in the formula.\nf (0): The value of `f` in the formula."
    def extrude(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., selection: Port[bool] = ..., distance: Port[float] = ..., offset: Port[Vector] = ..., individual: Port[bool] = ..., scale: Port[float] = ..., keep_back: Port[bool] = ...) -> _extrude:
        "Pulls faces out of a mesh, and joins them to it with walls. A quad moves as one face.\n\ngeometry: The mesh.\nselection (true): The faces to pull out.\ndistance (0.1 m): How far the faces move along their normals.\noffset ((0, 0, 0) m): An extra offset for the extruded faces, in any direction.\nindividual (false): Gives each face walls of its own.\nscale (1): The size of each face after it has moved.\nkeep_back (false): Keeps the original faces, flipped, as a back."
    def find_erased(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., tank: Port[None] = ..., controls: Port[None] = ..., keyframe: Port[int] = ..., spacing: Port[float] = ...) -> _find_erased:
        "Finds the particles that an edit's erase brushes touch, and traces them back to the frame at which they left the main body of liquid.\n\nparticles: The liquid, with `id`.\ntank: From a `tank`, or from the last node that adds to it.\ncontrols: The edit's controls.\nkeyframe (50): The frame that was brushed.\nspacing (0 m): The particle separation."
    def find_subject(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., set_aside: Port[bool] = ..., keep: Port[str] = ..., stand_up: Port[bool] = ...) -> _find_subject:
        "Finds the main object in a model, and separates it from any floor, backdrop and stray specks. It also stands a fallen model upright, and reports what it changed.\n\ngeometry: The model.\nset_aside (true): Moves floors, backdrops and stray specks to the `aside` output.\nkeep (\"\"): Parts that are never set aside, by name, with commas between.\nstand_up (true): Stands a model upright if it is lying down with its base facing the front or the back."
    def firework_light(_self, _name: str | None = None, /, *, scene: Port[None] = ..., trails: Port[Geometry] = ..., intensity: Port[float] = ..., reflections: Port[float] = ..., shutter_open: Port[float] = ..., shutter_close: Port[float] = ..., color: Port[Vector] = ..., brightness: Port[float] = ...) -> _firework_light:
        "Lights a scene with a firework, and shows its trails in reflections and through glass. At an `intensity` of 1, it gives the light that `long_exposure` photographs.\n\nscene: The objects and lights so far, if there are any.\ntrails: Polylines with a time `t` on each point.\nintensity (1): Multiplies the light.\nreflections (1): Multiplies the brightness of the trails in reflections and through glass.\nshutter_open (0 s): When the shutter opens.\nshutter_close (60 s): When the shutter closes.\ncolor (attribute `color`, or (1.0, 0.42, 0.12)): The colour of the light.\nbrightness (attribute `brightness`, or 1): The light that a star gives each second."
    def fit(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., radius: Port[float] = ..., center: Port[Vector] = ..., stand: Port[bool] = ..., reference: Port[Geometry] = ...) -> _fit:
        "Centres a geometry and scales it to a given radius, whatever units it was made in. If it has triangles, points that none of them uses are not measured.\n\ngeometry: What to fit.\nradius (1 m): How far from the centre the farthest point ends up.\ncenter ((0, 0, 0) m): Where the middle of the bounding box goes.\nstand (false): Puts its lowest point at the height of `center`, so that it stands on a floor.\nreference: A geometry to measure instead of `geometry`."
    def fit_deformation(_self, _name: str | None = None, /, *, controls: Port[None] = ..., grid: Port[None] = ..., fallback: Port[None] = ..., radius: Port[float] = ..., move_cost: Port[float] = ..., bend_cost: Port[float] = ..., falloff: Port[Literal["compact", "exponential"]] = ..., thin_liquid: Port[bool] = ...) -> _fit_deformation:
        "Finds a volume-preserving deformation that moves a surface to its controls.\n\ncontrols: The drags, pins, strokes, curves and patches that the surface must follow.\ngrid: The surface, usually after an `opening`.\nfallback: A second surface, used if a control misses `grid`, such as when `opening` has removed shallow liquid.\nradius (0 m): The radius of influence of controls whose `reach` is 0.\nmove_cost (0.001): Raise it to make the edit gentler, so that the liquid stops short of its controls.\nbend_cost (0.1): How much the surface resists bending along a stroke.\nfalloff (\"compact\"): How a control's influence fades with distance.\nthin_liquid (true): Lets controls grab thin jets, sheets and drops in `fallback`, with a reach that suits their size."
    def flight(_self, _name: str | None = None, /, *, stars: Port[Geometry] = ..., drag: Port[float] = ..., gravity: Port[Vector] = ..., wind: Port[Vector] = ...) -> _flight:
        "Sets the air and the gravity that stars fly through. `trails` and `stars_at` then follow them exactly.\n\nstars: Stars from `emit_stars`.\ndrag (1.5 /s): Air resistance: raise it to make stars slow down sooner.\ngravity ((0, 0, -9.81) m/s²): The pull on every star.\nwind ((0, 0, 0) m/s): The velocity of the wind."
    def floating_body(_self, _name: str | None = None, /, *, tank: Port[None] = ..., geometry: Port[Geometry] = ..., density: Port[float] = ..., velocity: Port[Vector] = ..., separate: Port[bool] = ...) -> _floating_body:
        "Adds a rigid body to a tank, which falls, floats or sinks, and pushes the liquid. It comes out of the `bodies` output of `liquid`.\n\ntank: From a `tank`, or from the last node that adds to it.\ngeometry: A closed mesh, where it starts.\ndensity (500 kg/m³): The body's density.\nvelocity ((0, 0, 0) m/s): The velocity that it starts with.\nseparate (false): Makes each unconnected part a body of its own."
    def fog_volume(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., cell: Port[float] = ..., amount: Port[float] = ..., radius: Port[float] = ..., name: Port[str] = ...) -> _fog_volume:
        "Turns smoke, or any points and polylines, into a fog volume. Each point becomes a soft puff, and the total amount is conserved.\n\ngeometry: Points or polylines, such as those from `drift_smoke`.\ncell (0 m): The voxel size.\namount (attribute `smoke`, or 1): How much fog each point adds, spread over its puff.\nradius (attribute `radius`, or 0 m): The size of each puff, as the standard deviation of a Gaussian.\nname (\"density\"): The grid's name in a VDB file."
    def frame_camera(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., direction: Port[Vector] = ..., margin: Port[float] = ..., field_of_view: Port[float] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., width: Port[int] = ..., height: Port[int] = ...) -> _frame_camera:
        "A camera that stands just far enough back to see all of a geometry, centred in the picture.\n\ngeometry: What to keep in the picture.\ndirection ((0, 1, 0)): The way that the camera looks.\nmargin (0.08): The share of the picture left empty on each side.\nfield_of_view (15 °): The vertical field of view.\naperture (0 m): The diameter of the lens opening: raise it for a shallower depth of field, or use 0 to keep everything sharp.\nfocus_distance (0 m): The distance to the plane in focus, which Focus in the viewport can pick.\nwidth (1600 px): The width of the picture.\nheight (1200 px): The height of the picture."
    def gather_frames(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., first_frame: Port[float] = ..., last_frame: Port[float] = ..., count: Port[int] = ...) -> _gather_frames:
        "Merges copies of an animated geometry from several frames. Frame the result with a camera to get one fixed view of the whole motion.\n\ngeometry: What to gather.\nfirst_frame (1): The first frame.\nlast_frame (48): The last frame.\ncount (12): How many frames, evenly spaced."
    def gather_liquid(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., tank: Port[None] = ..., keyframe: Port[int] = ..., window: Port[int] = ..., bodies: Port[Geometry] = ...) -> _gather_liquid:
        "Simulates the frames before a keyframe again, so that a `shape_force` in the tank can gather the liquid into its shape. Other frames pass through unchanged.\n\nparticles: The liquid.\ntank: From a `tank`, or from the last node that adds to it.\nkeyframe (50): The last frame to simulate again.\nwindow (12 frames): How many frames to simulate again, ending at `keyframe`.\nbodies: The liquid's `bodies`, if its tank has any."
    def get_attribute(_self, _name: str | None = None, /, *, name: Port[str] = ..., type: Port[Literal["auto", "number", "integer", "boolean", "vector", "color"]] = ..., optional: Port[bool] = ..., fallback: Port[Vector] = ...) -> _get_attribute:
        "Reads a named attribute as a field.\n\nname (\"value\"): The attribute's name.\ntype (\"auto\"): `auto` knows the standard names, and reads any other as a number.\noptional (false): Gives the fallback, not an error, if the geometry lacks it.\nfallback (0): The value where the attribute is missing."
    def glass_material(_self, _name: str | None = None, /, *, color: Port[Vector] = ..., depth: Port[float] = ..., ior: Port[float] = ..., roughness: Port[float] = ..., bump: Port[float] = ..., bump_height: Port[float] = ..., normal_map: Port[Vector] = ..., texture: Port[Image] = ..., texture_repeats: Port[float] = ..., per_pixel: Port[bool] = ..., name: Port[str] = ...) -> _glass_material:
        "Glass, a clear liquid, ice or a bubble, which reflects and refracts. One may overlap another, or lie inside it.\n\ncolor (attribute `color`, or (1.0, 1.0, 1.0)): The colour of what is seen through it.\ndepth (1 m): The absorption distance: white light has turned to `color` after this far inside.\nior (1.5): The index of refraction: 1 for air, 1.33 for water, 1.5 for glass.\nroughness (0): How rough the surface is.\nbump (0): Makes the surface look raised or pitted.\nbump_height (0.001 m): How high a `bump` of 1 is.\nnormal_map ((0.5, 0.5, 1)): A tangent-space normal map with green up (OpenGL style), from `sample_image`.\ntexture: A texture that multiplies the colour, mapped by the `uv` attribute.\ntexture_repeats (1): How many times the texture repeats.\nper_pixel (true): Evaluates fields at every shading point, for fine detail.\nname (\"\"): The name to select it by in the `matte` node and in Cryptomatte."
    def glow(_self, _name: str | None = None, /, *, image: Port[Image] = ..., amount: Port[float] = ..., size: Port[float] = ..., haze: Port[float] = ...) -> _glow:
        "Spreads some of the light into a halo, as a lens and smoky air do. It adds no light of its own.\n\nimage: Linear light.\namount (0.3): The share of the light that is spread.\nsize (0.15): The reach of the widest glow, as a share of the picture's height.\nhaze (0.4): Moves the glow from a tight halo round each trail (0) to a wide haze (1)."
    def grade(_self, _name: str | None = None, /, *, image: Port[Image] = ..., gain: Port[Vector] = ..., lift: Port[Vector] = ..., gamma: Port[float] = ..., saturation: Port[float] = ...) -> _grade:
        "Corrects a picture's colours: gain, then lift, gamma and saturation.\n\nimage: Any picture.\ngain ((1, 1, 1)): Multiplies the colours.\nlift ((0, 0, 0)): Raises the blacks to this colour, and leaves white unchanged.\ngamma (1): Above 1, brightens what lies between black and white.\nsaturation (1): The strength of the colours."
    def grid(_self, _name: str | None = None, /, *, size_x: Port[float] = ..., size_y: Port[float] = ..., columns: Port[int] = ..., rows: Port[int] = ..., center: Port[Vector] = ...) -> _grid:
        "A flat sheet of cells that faces up.\n\nsize_x (2 m): Its length along X.\nsize_y (2 m): Its length along Y.\ncolumns (10): The number of cells along X.\nrows (10): The number of cells along Y.\ncenter ((0, 0, 0) m): Where the middle of the shape goes."
    def grid_surface(_self, _name: str | None = None, /, *, grid: Port[None] = ..., detail: Port[int] = ...) -> _grid_surface:
        "Converts a signed distance field (SDF) to a smooth, closed mesh.\n\ngrid: A signed distance field (SDF), such as from `particle_distance` or `mesh_distance`.\ndetail (1): The mesh's resolution, as a multiple of the grid's."
    def grid_volume(_self, _name: str | None = None, /, *, grid: Port[None] = ..., band: Port[float] = ..., name: Port[str] = ...) -> _grid_volume:
        "Converts a signed distance grid to a sparse level set, the form that VDB files hold.\n\ngrid: A signed distance field (SDF), such as from `particle_distance` or `mesh_distance`.\nband (3 cells): The half-width of the narrow band: how far to each side of the surface distances are stored.\nname (\"surface\"): The grid's name in a VDB file."
    def ground(_self, _name: str | None = None, /, *, scene: Port[None] = ..., under_objects: Port[bool] = ..., height: Port[float] = ..., color: Port[Vector] = ...) -> _ground:
        "An infinite floor that acts as a shadow catcher. The camera sees only the shadows, as black with an alpha.\n\nscene: The objects and lights so far, if there are any.\nunder_objects (true): Whether `height` counts from the lowest point of the objects.\nheight (0 m): Where the floor is.\ncolor ((0.3, 0.3, 0.3)): The floor's colour, which tints the light that it bounces onto objects."
    def guided_liquid(_self, _name: str | None = None, /, *, guide: Port[Geometry] = ..., guide_tank: Port[None] = ..., tank: Port[None] = ..., start_frame: Port[int] = ..., keyframe: Port[int] = ..., shape: Port[float] = ..., motion: Port[float] = ..., detail: Port[float] = ..., removed: Port[Geometry] = ...) -> _guided_liquid:
        "Simulates a high-resolution liquid that follows a coarse guide and adds its own detail. After the keyframe, it moves freely.\n\nguide: The coarse particles, edited or not.\nguide_tank: The coarse liquid's tank.\ntank: The fine tank, as from a `refine_tank`.\nstart_frame (1): The frame at which the fine liquid starts, in the guide's shape.\nkeyframe (50): The last frame that is guided.\nshape (500 /s²): How strongly the fine liquid is pulled to the guide's surface.\nmotion (20 /s): How quickly the fine liquid matches the guide's large-scale velocity.\ndetail (1): The strength of the small-scale turbulence that is added where the liquid moves.\nremoved: The `removed` output of the guide's `erase_particles`."
    def hold_frame(_self, _name: str | None = None, /, *, value: Any = ..., frame: Port[float] = ...) -> _hold_frame:
        "Freezes its input at one frame, so that it is computed once.\n\nvalue (0): What to freeze.\nframe (1): The frame to hold."
    def id(_self, _name: str | None = None, /) -> _id:
        "A whole number that stays with each element. It is the `id` attribute, or else the index."
    def image_add(_self, _name: str | None = None, /, *, image: Port[Image] = ..., other: Port[Image] = ..., amount: Port[float] = ..., covers: Port[bool] = ...) -> _image_add:
        "Adds the light of two pictures, and keeps the larger alpha.\n\nimage: The first picture.\nother: The light to add.\namount (1): Multiplies `other`.\ncovers (true): Includes the alpha of `other` in the result."
    def image_mix(_self, _name: str | None = None, /, *, image: Port[Image] = ..., other: Port[Image] = ..., amount: Port[float] = ...) -> _image_mix:
        "Fades from one picture to another.\n\nimage: The first picture.\nother: The picture to fade to.\namount (0.5): The mix: 0 gives `image`, and 1 gives `other`."
    def image_multiply(_self, _name: str | None = None, /, *, image: Port[Image] = ..., other: Port[Image] = ..., amount: Port[float] = ...) -> _image_multiply:
        "Multiplies the colours of two pictures, and keeps the first one's alpha.\n\nimage: The first picture.\nother: What to multiply by.\namount (1): The strength of the multiplication."
    def image_shape(_self, _name: str | None = None, /, *, image: Port[Image] = ..., cells: Port[int] = ..., threshold: Port[float] = ...) -> _image_shape:
        "Cuts the figure out of a picture, as a flat mesh in the picture's colours. The background is the transparent area or, if there is none, the colour of the picture's border.\n\nimage: A logo, a drawing, or anything on a plain background.\ncells (200): The mesh's resolution: the number of squares along the picture's longer side, up to one for each pixel.\nthreshold (0.25): How much a pixel must differ from the background to be part of the figure."
    def index(_self, _name: str | None = None, /) -> _index:
        "Each element's place in order, from 0. It changes when earlier elements are removed."
    def inflow(_self, _name: str | None = None, /, *, tank: Port[None] = ..., geometry: Port[Geometry] = ..., velocity: Port[Vector] = ..., on: Port[bool] = ...) -> _inflow:
        "Adds an emitter to a tank: a mesh that pours liquid. The flow rate is the speed times the mesh's area, as seen along `velocity`.\n\ntank: From a `tank`, or from the last node that adds to it.\ngeometry: The mesh that it pours from: a volume, or a flat opening.\nvelocity ((0, 0, -1) m/s): The velocity of the liquid as it leaves the mesh.\non (true): Key it to start and stop the flow."
    def instance(_self, _name: str | None = None, /, *, points: Port[Geometry] = ..., shapes: Port[Geometry] | list[Any] = ..., pick: Port[int] = ..., selection: Port[bool] = ..., scale: Port[Vector] = ..., rotate: Port[Vector] = ..., rotation: Port[Vector] = ...) -> _instance:
        "Places an instance of a shape on each point. Instances share their geometry, so a million take little memory. Nodes that move or delete points, or set their attributes, then work on whole instances.\n\npoints: Where the instances go.\nshapes: The shapes to instance.\npick (id): Which of the `shapes` each point gets, counting from 0.\nselection (true): The points that get an instance.\nscale (attribute `scale`, or (1.0, 1.0, 1.0)): Stretches along each axis, before turning.\nrotate ((0, 0, 0) °): Turns about X, then Y, then Z.\nrotation: Each instance's orientation, applied after `rotate`."
    def instance_pieces(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., attribute: Port[str] = ...) -> _instance_pieces:
        "Turns each piece of a geometry into an instance, on a point at its centre. Moving and rotating those points then moves whole pieces.\n\ngeometry: What to take apart, such as the result of `shatter`.\nattribute (\"piece\"): The integer attribute that says which piece each element belongs to."
    def island(_self, _name: str | None = None, /, *, across_seams: Port[bool] = ...) -> _island:
        "Which connected part each element belongs to. A polyline or a loose point is an island of its own.\n\nacross_seams (true): Treats points at the same position as connected, so that a mesh that is split along its UV seams stays one island."
    def iteration(_self, _name: str | None = None, /) -> _iteration:
        "The current iteration of the innermost repeat or for-each group. In a simulation group, it is the substep."
    def join_points(_self, _name: str | None = None, /, *, points: Port[Geometry] = ..., group: Port[int] = ..., order: Port[float] = ..., parent: Port[int] = ..., closed: Port[bool] = ...) -> _join_points:
        "Joins points into polylines, like a dot-to-dot drawing.\n\npoints: The points.\ngroup (0): Points with the same number here make one polyline.\norder (0): The sort key within each polyline: points are joined from lowest to highest.\nparent (-1): The `id` of a point that the polyline grows from, like a twig from a branch, or -1 for none.\nclosed (false): Joins each polyline's last point to its first."
    def launch(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., brightness: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., rise: Port[float] = ..., lasts: Port[float] = ..., showcase: Port[float] = ..., flaws: Port[float] = ..., cue_is_burst: Port[bool] = ..., seed: Port[int] = ...) -> _launch:
        "Fires a shell from each shot, at the speed that takes it to its height. It outputs only the shells that can be seen at this frame, so a long show is about as fast per frame as a short one.\n\nshots: Points, fired at their time `t` along their `aim`.\nnumber (5): The shell's size, as a Japanese shell number.\nheight (0 m): How far a shell fired straight up climbs.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ncolor ((1, 0.06, 0.1)): The shell's main colour.\ncolor_2 ((0.1, 0.35, 1)): The shell's second colour, which its stars inherit as `color_2`.\nbrightness (1): Multiplies the shell's brightness.\nwind ((0, 0, 0) m/s): The velocity of the wind.\nshutter (0.08 s): How long the shutter is open before each frame.\nrise (1): The fraction of `height` that the shell climbs before it bursts.\nlasts (2): How long a shell is kept after it bursts, as a multiple of `life`.\nshowcase (0 s): Times a preview when no `shots` are wired: at this moment, a shell of any size is at the same stage as a number 5 shell fired at time 0.\nflaws (0.5): How irregular the shells are.\ncue_is_burst (true): Fires each shell early, so that it bursts at its cue's time.\nseed (0): Each seed gives different random numbers."
    def line(_self, _name: str | None = None, /, *, start: Port[Vector] = ..., end: Port[Vector] = ..., count: Port[int] = ...) -> _line:
        "A straight polyline of evenly spaced points.\n\nstart ((0, 0, 0) m): The first point.\nend ((0, 0, 1) m): The last point.\ncount (10): The number of points."
    def liquid(_self, _name: str | None = None, /, *, tank: Port[None] = ..., geometry: Port[Geometry] = ..., velocity: Port[Vector] = ..., start_frame: Port[int] = ..., viscosity: Port[float] = ...) -> _liquid:
        "Simulates a FLIP liquid in a tank, with eight particles per cell. The particles keep their order and their attributes.\n\ntank: From a `tank`, or from the last node that adds to it.\ngeometry: The liquid at the start: a mesh to fill, whose attributes the particles inherit, or particles half a cell apart.\nvelocity: The velocity that it starts with.\nstart_frame (1): The frame at which the simulation starts.\nviscosity (attribute `viscosity`, or 0 m²/s): How thick the liquid is, which may vary by particle and by frame: about 0.0005 for paint, and 0.007 for honey."
    def liquid_force(_self, _name: str | None = None, /, *, tank: Port[None] = ..., force: Port[Vector] = ...) -> _liquid_force:
        "Adds a force to a tank, such as a wind, a swirl or a drag.\n\ntank: From a `tank`, or from the last node that adds to it.\nforce ((0, 0, 0) m/s²): An acceleration, read at each particle once a frame."
    def liquid_surface(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., tank: Port[None] = ..., spacing: Port[float] = ..., detail: Port[float] = ..., smoothing: Port[float] = ..., level: Port[float] = ..., thin_parts: Port[bool] = ..., bodies: Port[Geometry] = ...) -> _liquid_surface:
        "Builds a smooth, closed surface mesh around liquid particles.\n\nparticles: Points that fill a volume.\ntank: The particles' tank.\nspacing (0 m): The particle separation.\ndetail (1): The mesh's resolution, in cells per particle `spacing`.\nsmoothing (1.4): The smoothing radius, as a multiple of `spacing`.\nlevel (0.5): The iso value: the fraction of liquid at which the surface lies.\nthin_parts (true): Keeps thin sheets, threads and drops that smoothing would remove.\nbodies: The liquid's floating bodies."
    def live_trails(_self, _name: str | None = None, /, *, stars: Port[Geometry] = ..., shutter: Port[float] = ..., tail: Port[float] = ..., tail_gain: Port[float] = ..., embers: Port[float] = ..., detail: Port[float] = ..., follow_points: Port[bool] = ...) -> _live_trails:
        "The streak that each star draws in this frame, with a tail that fades behind it.\n\nstars: Stars, sparks, shells or particles.\nshutter (attribute `shutter`, or 0.08 s): How long the shutter is open before each frame.\ntail (0 s): How long a star's path glows after it has passed.\ntail_gain (0.5): The brightness at the start of the tail, as a share of the star's.\nembers (attribute `flaws`, or 0): How soon the tail breaks up into embers, which sink.\ndetail (24 /s): The number of points per second of trail, which stay in place between frames so that the trail does not crawl.\nfollow_points (true): Draws the trails of ordinary points from their motion between frames."
    def logic(_self, _name: str | None = None, /, *, operation: Port[Literal["and", "or", "not", "xor", "nand", "nor", "and_not"]] = ..., a: Port[bool] = ..., b: Port[bool] = ...) -> _logic:
        "Combines selections or conditions.\n\noperation (\"and\"): How to combine the conditions.\na (false): The first condition.\nb (false): The second condition."
    def long_exposure(_self, _name: str | None = None, /, *, trails: Port[Geometry] = ..., camera: Port[None] = ..., depth: Port[Image] = ..., shutter_open: Port[float] = ..., shutter_close: Port[float] = ..., color: Port[Vector] = ..., brightness: Port[float] = ..., radius: Port[float] = ..., shutter: Port[float] = ..., smoke: Port[Geometry] = ...) -> _long_exposure:
        "Renders trails as a long-exposure photograph. A star gives the same light each second, so its trail is faint where it is fast and bright where it is slow. A polyline without a time `t` is drawn during the first second, and a loose point is a star that stands still.\n\ntrails: Polylines with a time `t` on each point.\ncamera: The view, its depth of field and the size of the picture.\ndepth: The `depth` of a `render`, whose objects hide the trails behind them.\nshutter_open (0 s): When the shutter opens.\nshutter_close (60 s): When the shutter closes.\ncolor (attribute `color`, or (1.0, 0.42, 0.12)): The colour of the light.\nbrightness (attribute `brightness`, or 1): The light that a star gives each second.\nradius (attribute `radius`, or 0 m): The radius of a trail.\nshutter (0): Motion blur for the camera and for loose points, as a fraction of a frame.\nsmoke: Smoke that dims the trails behind it."
    def map_range(_self, _name: str | None = None, /, *, value: Port[Vector] = ..., from_min: Port[Vector] = ..., from_max: Port[Vector] = ..., to_min: Port[Vector] = ..., to_max: Port[Vector] = ..., interpolation: Port[Literal["linear", "smooth"]] = ..., clamp: Port[bool] = ...) -> _map_range:
        "Remaps a value from one range to another.\n\nvalue (0): The number, vector or colour to map.\nfrom_min (0): The value that becomes `to_min`.\nfrom_max (1): The value that becomes `to_max`.\nto_min (0): The start of the new range.\nto_max (1): The end of the new range.\ninterpolation (\"linear\"): `smooth` eases in and out, and always clamps.\nclamp (true): Keeps the result in the new range."
    def match_points(_self, _name: str | None = None, /, *, points: Port[Geometry] = ..., target: Port[Geometry] = ..., seed: Port[int] = ...) -> _match_points:
        "Gives each point a partner on a target, so that their paths are short and the target is evenly covered. `morph` moves them there.\n\npoints: The points that need partners.\ntarget: A mesh or polylines to scatter on, or any number of points.\nseed (0): Each seed gives different random numbers."
    def math(_self, _name: str | None = None, /, *, operation: Port[Literal["add", "subtract", "multiply", "divide", "multiply_add", "pow", "mod", "negate", "abs", "sign", "sqrt", "exp", "expm1", "log", "log2", "log10", "floor", "ceil", "round", "trunc", "fract", "snap", "pingpong", "min", "max", "clamp", "mix", "step", "smoothstep", "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "radians", "degrees"]] = ..., a: Port[Vector] = ..., b: Port[Vector] = ..., c: Port[Vector] = ...) -> _math:
        "Applies one function to numbers, or to each component of vectors and colours. Division by zero, and roots and logarithms of negatives, give 0.\n\noperation (\"add\"): The function, named as in formulas.\na (0): The first argument.\nb (0): The second argument.\nc (1): The third argument."
    def matte(_self, _name: str | None = None, /, *, image: Port[Image] = ..., of: Port[Literal["object", "material"]] = ..., names: Port[str] = ...) -> _matte:
        "Makes a mask of chosen objects or materials in a render. Its edges are as soft as the picture's.\n\nimage: The `image` of a `render` that has `mattes` on.\nof (\"object\"): Whether the names are of objects or of materials.\nnames (\"\"): The names to include, with commas between: `*` matches any text, and empty means all."
    def merge(_self, _name: str | None = None, /, *, parts: Port[Geometry] | list[Any] = ...) -> _merge:
        "Joins any number of geometries into one. Where a part lacks an attribute, it gets a default: computed normals, white for `color`, 1 for `brightness` and `gain`, a star's usual life, gravity and shutter, and zero for the rest.\n\nparts: The geometries, in order."
    def mesh_distance(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., cell: Port[float] = ...) -> _mesh_distance:
        "Converts a mesh to a signed distance field (SDF) on a grid.\n\ngeometry: The mesh, which may have holes, overlap itself or be inside out.\ncell (0 m): The side of a cell."
    def mix(_self, _name: str | None = None, /, *, a: Port[Vector] = ..., b: Port[Vector] = ..., factor: Port[float] = ..., clamp: Port[bool] = ...) -> _mix:
        "Blends two numbers, vectors or colours. A selection as the factor chooses between them.\n\na (0): The result at a factor of 0.\nb (1): The result at a factor of 1.\nfactor (0.5): How far to go from `a` to `b`.\nclamp (true): Keeps the factor between 0 and 1."
    def morph(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., targets: Port[Geometry] | list[Any] = ..., progress: Port[float] = ..., ease: Port[bool] = ...) -> _morph:
        "Moves each point towards its partner in other geometries, and blends the attributes that both have. Partners have the same index, so put `match_points` before it unless the shapes are versions of one mesh.\n\ngeometry: Where the points start.\ntargets: Where they go, one shape after another.\nprogress (0.5): 0 is `geometry`, 1 is the first target, 2 the second, and so on.\nease (true): Starts and arrives gently."
    def move_particles(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., colliders: Port[Geometry] | list[Any] = ..., forces: Port[Vector] | list[Any] = ..., gravity: Port[Vector] = ..., drag: Port[float] = ..., wind: Port[Vector] = ..., bounce: Port[float] = ..., friction: Port[float] = ..., radius: Port[float] = ..., solid: Port[bool] = ..., die_on_impact: Port[bool] = ..., selection: Port[bool] = ...) -> _move_particles:
        "Advances particles by one substep of a simulation group: they fall, feel forces, bounce, slide and die. Any points can be used as particles. A `spin` attribute turns their `rotation`.\n\nparticles: What to move.\ncolliders: Meshes that they cannot pass through, from either side.\nforces ((0, 0, 0) m/s²): Accelerations to add: any vector field, or `turbulence_force`, `vortex_force`, `attract_force` and `curve_force`.\ngravity ((0, 0, -9.81) m/s²): The pull on every particle.\ndrag (0.2 /s): How quickly the air slows them.\nwind ((0, 0, 0) m/s): The velocity of the wind.\nbounce (0.4): Restitution: the fraction of its speed into a collider that a particle keeps as it bounces.\nfriction (0.2): How much colliders resist sliding.\nradius (0 m): The collision radius: how far particles stay from colliders.\nsolid (true): Makes instances collide using their shapes, so that they tumble and settle on a side.\ndie_on_impact (false): Removes a particle when it strikes.\nselection (true): The particles that move."
    def nearest(_self, _name: str | None = None, /, *, target: Port[Geometry] = ..., elements: Port[Literal["auto", "triangles", "polylines", "points"]] = ..., position: Port[Vector] = ..., max_distance: Port[float] = ..., value: Port[Vector] = ..., blend: Port[bool] = ...) -> _nearest:
        "Finds the nearest place on a mesh, on polylines or among points, and reads anything there.\n\ntarget: What to search.\nelements (\"auto\"): `auto` takes the target's triangles, or else its polylines, or else its points.\nposition (position m): Where to search from.\nmax_distance (1000000 m): How far to search.\nvalue (0): A field to evaluate on the target, such as one of its attributes.\nblend (true): Interpolates `value` between the target's points."
    def neighbors(_self, _name: str | None = None, /, *, target: Port[Geometry] = ..., position: Port[Vector] = ..., radius: Port[float] = ..., max_count: Port[int] = ..., value: Port[Vector] = ...) -> _neighbors:
        "Finds each point's neighbours within a radius, for flocking, crowds, density and blurring.\n\ntarget: The points to look among.\nposition (position m): Where to look from.\nradius (0.5 m): How far to look.\nmax_count (12): The maximum number of neighbours.\nvalue (0): A field to measure on the neighbours, such as their velocity."
    def noise(_self, _name: str | None = None, /, *, position: Port[Vector] = ..., scale: Port[Vector] = ..., octaves: Port[int] = ..., roughness: Port[float] = ..., phase: Port[float] = ..., seed: Port[int] = ...) -> _noise:
        "Smooth random variation through space: layered Perlin noise.\n\nposition (position m): Where to sample it.\nscale ((1, 1, 1) /m): Higher gives smaller features.\noctaves (3): The number of layers, each twice as fine as the last.\nroughness (0.5): The strength of each octave relative to the one before.\nphase (0): Changes the pattern smoothly.\nseed (0): Each seed gives different random numbers."
    def normal(_self, _name: str | None = None, /) -> _normal:
        "The way that each element faces. It is the `normal` attribute, or else comes from the triangles."
    def object(_self, _name: str | None = None, /, *, scene: Port[None] = ..., geometry: Port[Geometry] = ..., material: Port[None] = ..., smooth_angle: Port[float] = ..., own_maps: Port[bool] = ..., points_and_curves: Port[bool] = ..., radius: Port[float] = ..., priority: Port[int] = ..., name: Port[str] = ...) -> _object:
        "Puts geometry in a scene, with a material. Points are drawn as spheres and curves as tubes, with no mesh made.\n\nscene: The objects and lights so far, if there are any.\ngeometry: The geometry to render.\nmaterial: The object's material.\nsmooth_angle (50 °): Edges where faces meet at less than this angle are shaded smooth.\nown_maps (true): Uses the normal and alpha maps from the model's file.\npoints_and_curves (true): Renders loose points and curves.\nradius (attribute `radius`, or 0 m): The radius of rendered points and curves.\npriority (0): Where two glass objects overlap, the one with the higher priority fills the overlap (nested dielectrics).\nname (\"\"): The name to select it by in the `matte` node and in Cryptomatte."
    def opening(_self, _name: str | None = None, /, *, grid: Port[None] = ..., radius: Port[float] = ...) -> _opening:
        "Removes the parts of a grid's shape that are thinner than twice `radius`, by eroding and then dilating it. In a tank, liquid against a solid needs only half that thickness to stay.\n\ngrid: A signed distance field (SDF), such as from `particle_distance` or `mesh_distance`.\nradius (3 cells): Half of the thickness of the thinnest part that is kept."
    def over(_self, _name: str | None = None, /, *, image: Port[Image] = ..., background: Port[Image] = ..., amount: Port[float] = ...) -> _over:
        "Lays a picture over another, by its alpha.\n\nimage: The first picture.\nbackground: What shows where `image` is clear.\namount (1): The opacity of `image`."
    def palette(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., seed: Port[int] = ...) -> _palette:
        "Picks one of eight pairs of star colours that go well together. The choice depends on how many triangles or points the shape has, not on its position or size.\n\ngeometry: The shape to choose for.\nseed (0): Each seed gives different random numbers."
    def particle_distance(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., tank: Port[None] = ..., spacing: Port[float] = ..., cell: Port[float] = ..., smoothing: Port[float] = ...) -> _particle_distance:
        "Converts liquid particles to a signed distance field (SDF) on a grid.\n\nparticles: Points that fill a volume.\ntank: The particles' tank.\nspacing (0 m): The particle separation.\ncell (0 m): The side of a cell, where there is no tank.\nsmoothing (0.7): The radius of the blur, in cells."
    def pass_(_self, _name: str | None = None, /, *, value: Any = ...) -> _pass_:
        "Passes on its input unchanged, like a null or a reroute. Use it to name a wire, or to give a group's input or output a pin to wire to.\n\nvalue (0): Anything."
    def patch_control(_self, _name: str | None = None, /, *, controls: Port[None] = ..., mesh: Port[Geometry] = ..., position: Port[Vector] = ..., size: Port[float] = ..., reach: Port[float] = ...) -> _patch_control:
        "Lifts a surface to a mesh, or presses it down to one.\n\ncontrols: Other controls, which act together with this one.\nmesh: An open mesh that faces the surface.\nposition ((0, 0, 0) m): The centre of the square, or how far the mesh is moved.\nsize (0 m): The side of the square.\nreach (0 m): The radius of influence: how far around this control the liquid moves."
    def pick_parts(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., parts: Port[str] = ..., materials: Port[str] = ..., action: Port[Literal["keep", "remove"]] = ...) -> _pick_parts:
        "Keeps or removes a model's parts and materials, by name. With no names, everything passes.\n\ngeometry: A model from `read_mesh` or `read_scene`, or points that were scattered on one.\nparts (\"\"): The objects, with commas between.\nmaterials (\"\"): The names of materials, with commas between and `*` for any letters.\naction (\"keep\"): Whether the named parts and materials are kept or removed."
    def pin_control(_self, _name: str | None = None, /, *, controls: Port[None] = ..., position: Port[Vector] = ..., reach: Port[float] = ...) -> _pin_control:
        "Holds a point still while other controls move the liquid.\n\ncontrols: Other controls, which act together with this one.\nposition ((0, 0, 0) m): The point to hold still.\nreach (0 m): The radius of influence: how far around this control the liquid moves."
    def place_image(_self, _name: str | None = None, /, *, image: Port[Image] = ..., background: Port[Image] = ..., offset: Port[Vector] = ..., scale: Port[float] = ..., rotate: Port[float] = ...) -> _place_image:
        "Moves, scales and turns a picture, and lays it over another of any size.\n\nimage: The picture to place.\nbackground: The picture underneath.\noffset ((0, 0, 0) px): The offset from the centre of `background`, in pixels.\nscale (1): Multiplies its size.\nrotate (0 °): Turns it anticlockwise."
    def plain_material(_self, _name: str | None = None, /, *, color: Port[Vector] = ..., roughness: Port[float] = ..., specular: Port[float] = ..., metal: Port[float] = ..., emission: Port[Vector] = ..., opacity: Port[float] = ..., bump: Port[float] = ..., bump_height: Port[float] = ..., normal_map: Port[Vector] = ..., texture: Port[Image] = ..., texture_repeats: Port[float] = ..., per_pixel: Port[bool] = ..., name: Port[str] = ...) -> _plain_material:
        "An opaque material, such as clay, paint, plastic or metal.\n\ncolor (attribute `color`, or (0.6, 0.58, 0.55)): The diffuse colour, or that of a metal's reflection.\nroughness (0.45): How rough the surface is.\nspecular (1): Multiplies the specular reflection.\nmetal (0): How metallic the surface is.\nemission ((0, 0, 0)): The light that the surface emits, added to what it reflects.\nopacity (1): How opaque the surface is.\nbump (0): Makes the surface look raised or pitted.\nbump_height (0.001 m): How high a `bump` of 1 is.\nnormal_map ((0.5, 0.5, 1)): A tangent-space normal map with green up (OpenGL style), from `sample_image`.\ntexture: A texture that multiplies the colour, mapped by the `uv` attribute.\ntexture_repeats (1): How many times the texture repeats.\nper_pixel (true): Evaluates fields at every shading point, for fine detail.\nname (\"\"): The name to select it by in the `matte` node and in Cryptomatte."
    def point_light(_self, _name: str | None = None, /, *, scene: Port[None] = ..., position: Port[Vector] = ..., color: Port[Vector] = ..., intensity: Port[float] = ..., radius: Port[float] = ...) -> _point_light:
        "A bulb, whose light falls off with the square of the distance.\n\nscene: The objects and lights so far, if there are any.\nposition ((0, 2, 1) m): Where it is.\ncolor ((1, 1, 1)): The colour of the light.\nintensity (1): The brightness.\nradius (0.1 m): The size of the bulb."
    def points(_self, _name: str | None = None, /, *, count: Port[int] = ..., position: Port[Vector] = ...) -> _points:
        "Loose points, placed by a field.\n\ncount (1): The number of points.\nposition ((0, 0, 0) m): Where each point goes."
    def points_in_volume(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., count: Port[int] = ..., density: Port[float] = ..., seed: Port[int] = ...) -> _points_in_volume:
        "Scatters points at random inside a mesh.\n\ngeometry: The mesh.\ncount (500): How many points to scatter.\ndensity (1): The chance that each point is kept.\nseed (0): Each seed gives different random numbers."
    def points_on_faces(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., count: Port[int] = ..., mode: Port[Literal["even", "random"]] = ..., density: Port[float] = ..., outline: Port[float] = ..., view: Port[Vector] = ..., simplify: Port[float] = ..., stick: Port[bool] = ..., normal: Port[Literal["face", "smooth"]] = ..., seed: Port[int] = ...) -> _points_on_faces:
        "Scatters points on a mesh, in proportion to area. With no faces, it scatters along the polylines. With only points, it picks up to `count` of them.\n\ngeometry: The mesh.\ncount (500): How many points.\nmode (\"even\"): `even` spaces the points evenly, like the stars of a firework shell.\ndensity (1): The relative density: higher values get more of the points.\noutline (0): The fraction of the points that go on the silhouette, creases and colour edges, as seen along `view`.\nview ((0, 1, 0)): The way that the camera looks, for `outline`.\nsimplify (1): Leaves out crowded creases and fine patterns, so that `outline` draws only the main lines.\nstick (true): Makes the points stick to an animated mesh.\nnormal (\"face\"): Whether a point takes its face's normal, or a smooth one.\nseed (0): Each seed gives different random numbers."
    def polyline_fraction(_self, _name: str | None = None, /, *, mode: Port[Literal["index", "length"]] = ...) -> _polyline_fraction:
        "How far along its polyline each point is, from 0 to 1. A closed polyline would reach 1 back at its first point. Loose points give 0.\n\nmode (\"index\"): Whether to count the points passed or measure the distance travelled."
    def position(_self, _name: str | None = None, /) -> _position:
        "Where each point is, or the middle of each polyline or triangle."
    def random(_self, _name: str | None = None, /, *, type: Port[Literal["number", "integer", "vector", "direction", "chance"]] = ..., min: Port[Vector] = ..., max: Port[Vector] = ..., probability: Port[float] = ..., seed: Port[int] = ..., id: Port[int] = ...) -> _random:
        "A random value for each element. The same seed and id always give the same value.\n\ntype (\"number\"): What to draw.\nmin (0): The lowest value.\nmax (1): The highest value.\nprobability (0.5): The share of elements that are true.\nseed (0): Each seed gives different random numbers.\nid (id): Elements with the same id get the same random value."
    def raycast(_self, _name: str | None = None, /, *, target: Port[Geometry] = ..., position: Port[Vector] = ..., direction: Port[Vector] = ..., max_distance: Port[float] = ..., value: Port[Vector] = ..., blend: Port[bool] = ...) -> _raycast:
        "Casts rays at a mesh, and reads the position, the normal or any field where each first hits. Rays hit both sides of a face.\n\ntarget: The mesh.\nposition (position m): Where each ray starts.\ndirection ((0, 0, -1)): The direction of each ray.\nmax_distance (1000000 m): The maximum length of each ray.\nvalue (0): A field to evaluate on the target, such as one of its attributes.\nblend (true): Interpolates `value` between the target's points."
    def read_camera(_self, _name: str | None = None, /, *, file: Port[File | Geometry | Image] = ..., name: Port[str] = ..., width: Port[int] = ..., height: Port[int] = ..., clip: Port[str] = ..., loop: Port[bool] = ..., speed: Port[float] = ..., start_frame: Port[float] = ...) -> _read_camera:
        "Reads a camera, with its motion and its lens, from a glTF, GLB, FBX, USD or Alembic file.\n\nfile: The scene that has the camera.\nname (\"\"): Which camera, if the file has several.\nwidth (1920 px): The width of the picture, which covers the full width of the camera's film back.\nheight (1080 px): The height of the picture.\nclip (\"\"): The animation clip to play, by name or by number from 1.\nloop (false): Plays the clip over and over.\nspeed (1): How fast the clip plays.\nstart_frame (1): The frame at which the clip's first key plays."
    def read_image(_self, _name: str | None = None, /, *, file: Port[File | Geometry | Image] = ..., color_space: Port[Literal["auto", "data", "srgb", "acescg", "aces2065_1"]] = ..., frame_offset: Port[int] = ...) -> _read_image:
        "Reads a picture, an image sequence or a movie, and converts it from the file's colour space to linear light.\n\nfile: A picture, a sequence with #### for the frame number, or a movie, which needs ffmpeg.\ncolor_space (\"auto\"): The file's colour space: `auto` follows its tags, or else reads float files as linear and others as sRGB.\nframe_offset (0): Added to the current frame to choose the frame of a sequence or a movie."
    def read_mesh(_self, _name: str | None = None, /, *, file: Port[File | Geometry | Image] = ..., parts: Port[str] = ..., up: Port[Literal["auto", "y", "z"]] = ..., svg: Port[Literal["shapes", "curves"]] = ..., materials: Port[bool] = ..., texture_detail: Port[int] = ..., recenter: Port[bool] = ..., fallback: Port[Geometry] = ...) -> _read_mesh:
        "Reads a model, without animation, from an OBJ, PLY, STL, glTF, GLB, FBX, USD, Alembic or SVG file. It keeps its parts, materials and textures, and its colours are in the `color` attribute.\n\nfile: The mesh file.\nparts (\"\"): The objects to keep, by name, with commas between.\nup (\"auto\"): The axis that points up in the file.\nsvg (\"shapes\"): Whether an SVG gives its filled shapes, or its paths as curves.\nmaterials (true): Keeps the names of parts and materials, and the textures.\ntexture_detail (0 triangles): Subdivides large faces, adding up to this many triangles, so that the point colours show the texture.\nrecenter (true): Moves a model that is very far from the origin, as at map coordinates, close to it, so that rounding does not distort its shape.\nfallback: The geometry to output while `file` is empty."
    def read_particles(_self, _name: str | None = None, /, *, file: Port[File | Geometry | Image] = ..., up: Port[Literal["auto", "y", "z"]] = ...) -> _read_particles:
        "Reads particles from another program: one Alembic, USD, VTK, VTU, classic BGEO, PLY, XYZ or CSV file, or a numbered sequence. Gaps in a sequence are interpolated.\n\nfile: The file, with #### in place of the frame number for a sequence.\nup (\"auto\"): The axis that points up in the file."
    def read_scene(_self, _name: str | None = None, /, *, file: Port[File | Geometry | Image] = ..., parts: Port[str] = ..., up: Port[Literal["auto", "y", "z"]] = ..., clip: Port[str] = ..., loop: Port[bool] = ..., speed: Port[float] = ..., start_frame: Port[float] = ...) -> _read_scene:
        "Reads a model with its animation, and poses it at the current frame: a glTF, GLB, FBX, USD or Alembic file, or a numbered sequence of any meshes.\n\nfile: The model, with #### in place of the frame number for a sequence.\nparts (\"\"): The objects to keep, by name, with commas between.\nup (\"auto\"): The axis that points up in the file.\nclip (\"\"): The animation clip to play, by name or by number from 1.\nloop (false): Plays the clip over and over.\nspeed (1): How fast the clip plays.\nstart_frame (1): The frame at which the clip's first key plays."
    def read_sound(_self, _name: str | None = None, /, *, file: Port[File | Geometry | Image] = ..., start: Port[float] = ..., volume: Port[float] = ...) -> _read_sound:
        "Reads music from a WAV, FLAC, MP3 or Ogg file. Even with nothing wired to this node, the timeline shows and plays the music, and an exported MP4 file includes it.\n\nfile: The sound file.\nstart (0 s): The time at which the sound starts to play.\nvolume (1): The playback volume."
    def read_volume(_self, _name: str | None = None, /, *, file: Port[File | Geometry | Image] = ..., grid: Port[str] = ..., up: Port[Literal["auto", "y", "z"]] = ..., kind: Port[Literal["auto", "fog", "level_set"]] = ..., frame_offset: Port[int] = ...) -> _read_volume:
        "Reads a grid of floats, such as smoke or a level set, from an OpenVDB file or a numbered sequence.\n\nfile: The file, with #### in place of the frame number for a sequence.\ngrid (\"\"): The name of the grid.\nup (\"auto\"): The axis that points up in the file, which VDB does not record.\nkind (\"auto\"): Whether the values are densities or distances to a surface.\nframe_offset (0): Added to the current frame to choose the file of a sequence."
    def realize(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ...) -> _realize:
        "Makes a real copy of each instance, so that its points can be changed one by one.\n\ngeometry: The instances."
    def refine_tank(_self, _name: str | None = None, /, *, tank: Port[None] = ..., fineness: Port[float] = ...) -> _refine_tank:
        "The same tank with finer cells, and all of its inflows, drains, forces and bodies.\n\ntank: From a `tank`, or from the last node that adds to it.\nfineness (2): Multiplies the tank's resolution."
    def remove_attribute(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., name: Port[str] = ...) -> _remove_attribute:
        "Removes attributes from a geometry.\n\ngeometry: What to remove them from.\nname (\"\"): One name, or several with spaces between."
    def render(_self, _name: str | None = None, /, *, scene: Port[None] = ..., camera: Port[None] = ..., samples: Port[int] = ..., noise_threshold: Port[float] = ..., bounces: Port[int] = ..., caustics: Port[float] = ..., clamp: Port[float] = ..., shutter: Port[float] = ..., shutter_steps: Port[int] = ..., camera_motion: Port[bool] = ..., motion_vectors: Port[bool] = ..., mattes: Port[bool] = ..., seed: Port[int] = ...) -> _render:
        "Renders a scene by path tracing, and outputs the picture and its passes (AOVs). `diffuse`, `specular` and `subsurface` add up to `image`.\n\nscene: A chain of objects and lights.\ncamera: The view, its depth of field and the picture's size.\nsamples (32): The maximum number of samples per pixel.\nnoise_threshold (0.01): Adaptive sampling: a pixel stops once its noise is below this level.\nbounces (1): The number of indirect bounces between rough surfaces.\ncaustics (0.2): How much light from large lamps and skies is refracted into caustics, the bright patches in the shadow of glass; the rest passes straight through.\nclamp (10): Limits the brightness of one sample through glass, to remove fireflies.\nshutter (0): Motion blur: the fraction of a frame that the shutter is open, centred on the frame.\nshutter_steps (2): The number of straight motion segments in the blur.\ncamera_motion (true): Includes the camera's motion in the motion blur and the `motion` pass.\nmotion_vectors (true): Computes the `motion` pass even if `shutter` is 0.\nmattes (false): Adds a matte of each object and material to `image`, for the `matte` node, and as Cryptomatte in an EXR file.\nseed (0): Each seed gives different random numbers."
    def render_smoke(_self, _name: str | None = None, /, *, smoke: Port[Geometry] = ..., trails: Port[Geometry] = ..., camera: Port[None] = ..., depth: Port[Image] = ..., albedo: Port[Vector] = ..., firelight: Port[float] = ..., sky: Port[Vector] = ..., shutter_open: Port[float] = ..., shutter_close: Port[float] = ..., color: Port[Vector] = ..., brightness: Port[float] = ...) -> _render_smoke:
        "Renders smoke that is lit by trails and by the sky, and emits no light itself. Add the result to a `long_exposure` with the same `smoke` wired in, so that the smoke also dims the trails behind it.\n\nsmoke: Points or polylines with `smoke` and `radius`, as `drift_smoke` gives.\ntrails: The trails that light the smoke.\ncamera: The view, and the size of the picture.\ndepth: The `depth` of a `render`, whose objects hide the smoke behind them.\nalbedo ((0.9, 0.9, 0.9)): The smoke's colour: the fraction of light that it scatters instead of absorbing.\nfirelight (1): How brightly the trails light the smoke.\nsky ((0, 0, 0)): The ambient light on the smoke, from all directions.\nshutter_open (0 s): When the shutter opens.\nshutter_close (60 s): When the shutter closes.\ncolor (attribute `color`, or (1.0, 0.42, 0.12)): The colour of the light.\nbrightness (attribute `brightness`, or 1): The light that a star gives each second."
    def resample(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., mode: Port[Literal["count", "length"]] = ..., count: Port[int] = ..., length: Port[float] = ...) -> _resample:
        "Spaces new points evenly along each polyline, and interpolates their attributes. Triangles and loose points are left out.\n\ngeometry: The polylines.\nmode (\"count\"): Whether to set the number of points (`count`) or the distance between them (`length`).\ncount (32): The points on each polyline.\nlength (0.1 m): The longest step."
    def resize_image(_self, _name: str | None = None, /, *, image: Port[Image] = ..., width: Port[int] = ..., height: Port[int] = ..., camera: Port[None] = ..., fit: Port[Literal["fill", "inside", "width", "stretch"]] = ...) -> _resize_image:
        "Makes a picture larger or smaller, without changing its brightness.\n\nimage: The picture.\nwidth (0 px): The new width.\nheight (0 px): The new height.\ncamera: A camera whose resolution is used instead of `width` and `height`.\nfit (\"fill\"): What to do if the aspect ratios differ."
    def resume_liquid(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., tank: Port[None] = ..., keyframe: Port[int] = ..., bodies: Port[Geometry] = ...) -> _resume_liquid:
        "Continues a liquid simulation from a keyframe. Frames up to the keyframe pass through, and are not simulated again.\n\nparticles: An edited liquid, with eight particles to each of the tank's cells.\ntank: From a `tank`, or from the last node that adds to it.\nkeyframe (50): The last frame that is taken from `particles`.\nbodies: The liquid's `bodies`, if its tank has any."
    def revolve(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., axis: Port[Vector] = ..., center: Port[Vector] = ..., angle: Port[float] = ..., sides: Port[int] = ...) -> _revolve:
        "Revolves polylines around an axis to make a surface, like a lathe. The normals face outward if the profile runs in the direction of the axis.\n\ngeometry: The profiles.\naxis ((0, 0, 1)): The direction of the axis.\ncenter ((0, 0, 0) m): A place on the axis.\nangle (360 °): How far the profiles revolve.\nsides (48): The number of steps round."
    def running_sum(_self, _name: str | None = None, /, *, value: Port[Vector] = ..., group: Port[int] = ...) -> _running_sum:
        "Adds up a field from element to element, in order. Use it to stack things, or to number or count the members of groups.\n\nvalue (1): What each element adds.\ngroup (0): Elements with the same number here share a sum."
    def salt(_self, _name: str | None = None, /, *, salt: Port[Literal["strontium", "calcium", "sodium", "barium", "copper", "barium_copper", "strontium_copper", "strontium_magnesium", "charcoal", "titanium", "magnesium"]] = ...) -> _salt:
        "The colour that a real star burns with, for any shell's `color`.\n\nsalt (\"strontium\"): The metal in the star."
    def sample(_self, _name: str | None = None, /, *, target: Port[Geometry] = ..., value: Port[Vector] = ..., domain: Port[Literal["point", "polyline", "triangle"]] = ..., by: Port[Literal["index", "id"]] = ..., index: Port[int] = ..., outside: Port[Literal["zero", "clamp", "wrap"]] = ..., id: Port[int] = ...) -> _sample:
        "Reads a field on one element of another geometry, chosen by its index or its id.\n\ntarget: What to read from.\nvalue (position): A field to evaluate on the target, such as one of its attributes.\ndomain (\"point\"): Which kind of element of the target to read.\nby (\"index\"): Whether to find the element by its index or by its id.\nindex (index): The index of the element to read, counting from 0.\noutside (\"zero\"): What an index past either end reads.\nid (id): The id of the element to read."
    def sample_curve(_self, _name: str | None = None, /, *, target: Port[Geometry] = ..., along: Port[float] = ..., measure: Port[Literal["fraction", "distance"]] = ..., polyline: Port[int] = ..., value: Port[Vector] = ...) -> _sample_curve:
        "Reads the position, the tangent or any field at a place along a polyline.\n\ntarget: The polylines.\nalong (0.5): How far along the polyline to read.\nmeasure (\"fraction\"): Whether `along` runs from 0 to 1, or is in metres.\npolyline (0): Which polyline to read, counting from 0.\nvalue (0): A field to evaluate on the target, such as one of its attributes."
    def sample_distance(_self, _name: str | None = None, /, *, grid: Port[None] = ..., position: Port[Vector] = ..., reach: Port[float] = ...) -> _sample_distance:
        "Reads a signed distance field (SDF) at any position.\n\ngrid: A signed distance field (SDF), such as from `particle_distance` or `mesh_distance`.\nposition (position m): Where to read it.\nreach (4 cells): The largest distance from the surface that is measured."
    def sample_image(_self, _name: str | None = None, /, *, image: Port[Image] = ..., uv: Port[Vector] = ..., outside: Port[Literal["repeat", "extend", "clear"]] = ...) -> _sample_image:
        "Reads a picture as a field, blending between its pixels.\n\nimage: The picture, such as one from `read_image`.\nuv (attribute `uv`): Where to read it: x and y run from 0 at the bottom left to 1 at the top right.\noutside (\"repeat\"): What is read outside the picture: it repeats, its edge pixels extend, or it is transparent."
    def sample_volume(_self, _name: str | None = None, /, *, volume: Port[None] = ..., position: Port[Vector] = ...) -> _sample_volume:
        "Reads a volume as a field.\n\nvolume: From `read_volume` or `fog_volume`.\nposition (position m): Where to read it."
    def separate_xyz(_self, _name: str | None = None, /, *, vector: Port[Vector] = ...) -> _separate_xyz:
        "Splits a vector or a colour into three numbers.\n\nvector ((0, 0, 0)): What to split."
    def set_attribute(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., name: Port[str] = ..., value: Port[Vector] = ..., domain: Port[Literal["point", "polyline", "triangle"]] = ..., selection: Port[bool] = ...) -> _set_attribute:
        "Stores a field on a geometry under a name. Standard names such as `color`, `radius` and `id` get their standard type; any other takes the type of the value.\n\ngeometry: What to store it on.\nname (\"value\"): The attribute's name, without spaces.\nvalue (0): What to store for each element.\ndomain (\"point\"): Which kind of element holds it.\nselection (true): The elements to set."
    def set_position(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., position: Port[Vector] = ..., offset: Port[Vector] = ..., selection: Port[bool] = ..., update_normals: Port[bool] = ...) -> _set_position:
        "Moves each point by a field.\n\ngeometry: The points to move.\nposition (position m): Where each point goes.\noffset ((0, 0, 0) m): Added to the position.\nselection (true): The points to move.\nupdate_normals (true): Recomputes a mesh's `normal` attribute, smooth, to suit its new shape."
    def shape_control(_self, _name: str | None = None, /, *, controls: Port[None] = ..., shape: Port[Geometry] = ..., fit: Port[bool] = ..., scale: Port[float] = ..., position: Port[Vector] = ..., thickness: Port[float] = ...) -> _shape_control:
        "Gathers the liquid into a mesh, some text or an outline.\n\ncontrols: Other controls, which act together with this one.\nshape: A closed mesh is filled.\nfit (true): Scales the shape to fit the tank, and places it just above the liquid.\nscale (1): Scales the shape about the centre of its base.\nposition ((0, 0, 0) m): Moves the shape, after `fit` and `scale`.\nthickness (0 m): The thickness given to a flat shape or a curve."
    def shape_force(_self, _name: str | None = None, /, *, tank: Port[None] = ..., points: Port[Geometry] = ..., keyframe: Port[int] = ..., window: Port[int] = ..., hold: Port[int] = ..., flow: Port[float] = ...) -> _shape_force:
        "Adds a force to a tank that gathers the nearest liquid into a shape, holds it there, and lets it fall.\n\ntank: From a `tank`, or from the last node that adds to it.\npoints: The target points, one for each particle in the shape.\nkeyframe (50): The frame at which the shape is fully formed.\nwindow (12 frames): How long the liquid takes to form the shape, ending at `keyframe`.\nhold (12 frames): How long the liquid keeps a shape after the keyframe, before it falls.\nflow (1): How much the liquid swirls and ripples in the shape."
    def shape_targets(_self, _name: str | None = None, /, *, controls: Port[None] = ..., grid: Port[None] = ...) -> _shape_targets:
        "Fills an edit's shapes and closed strokes with target points, one for each liquid particle that fits inside.\n\ncontrols: The edit's controls.\ngrid: The liquid at the keyframe, with its tank."
    def shatter(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., points: Port[Geometry] = ..., count: Port[int] = ..., seed: Port[int] = ...) -> _shatter:
        "Breaks a mesh into solid pieces by Voronoi fracture, with one piece around each point. Follow it with `instance_pieces` to move the pieces.\n\ngeometry: The mesh.\npoints: The centres of the pieces: put more near an impact for smaller pieces there.\ncount (40): How many pieces, where there are no `points`.\nseed (0): Each seed gives different random numbers."
    def shed_smoke(_self, _name: str | None = None, /, *, stars: Port[Geometry] = ..., amount: Port[float] = ..., trail: Port[float] = ..., at_birth: Port[float] = ..., at_end: Port[float] = ..., radius: Port[float] = ..., cloud_radius: Port[float] = ..., share: Port[float] = ..., life: Port[float] = ...) -> _shed_smoke:
        "Leaves smoke along the paths of stars, including stars that have burnt out. Wire it to `drift_smoke`, or to the `smoke` input of a scene preset.\n\nstars: Stars or shells.\namount (1): Multiplies all the smoke.\ntrail (8 m²): How much smoke each star leaves along its whole path, as the area of light that it blocks.\nat_birth (0 m²): How much smoke is in a cloud where each star starts, such as at a mortar.\nat_end (0 m²): How much smoke is in a cloud where each star ends, such as at a burst.\nradius (0.6 m): The radius of a new puff.\ncloud_radius (7 m): The radius of the `at_birth` and `at_end` clouds.\nshare (0.3): The fraction of the stars that leave smoke.\nlife (14 s): How long it is until a puff has faded away."
    def shots(_self, _name: str | None = None, /, *, points: Port[Geometry] = ..., start: Port[float] = ..., chase: Port[float] = ..., rounds: Port[int] = ..., interval: Port[float] = ..., fan: Port[int] = ..., fan_angle: Port[float] = ..., fan_delay: Port[float] = ..., zigzag: Port[bool] = ..., aim: Port[Vector] = ..., aim_jitter: Port[float] = ..., time_jitter: Port[float] = ..., seed: Port[int] = ...) -> _shots:
        "Says when and where shells are fired: single shots, salvos, fans and chases. Wire it to the `shots` of any shell.\n\npoints: Where the mortars stand.\nstart (attribute `t`, or 0 s): When the first shot is fired.\nchase (0 s): The delay from each point to the next.\nrounds (1): How many times each point fires.\ninterval (1 s): The delay from each round to the next.\nfan (1): How many shots each point fires in a round, spread from left to right.\nfan_angle (50 °): The angle across a fan.\nfan_delay (0 s): The delay from each shot of a fan to the next.\nzigzag (false): Fires every other round's fan from right to left.\naim (attribute `aim`, or (0.0, 0.0, 1.0)): The way that the mortars point.\naim_jitter (0 °): How far each shot may stray from its aim.\ntime_jitter (0 s): The largest random delay that is added to each shot.\nseed (0): Each seed gives different random numbers."
    def sim_cache(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., frozen: Port[File | Geometry | Image] = ...) -> _sim_cache:
        "Caches each frame of any geometry on disk, and interpolates between frames. Freeze it to save those frames to a file of your own, which changes to the graph do not affect.\n\ngeometry: What is slow to make, such as a `liquid`.\nfrozen: A frozen cache file to play instead of `geometry`."
    def sky(_self, _name: str | None = None, /, *, image: Port[Image] = ..., top: Port[Vector] = ..., bottom: Port[Vector] = ...) -> _sky:
        "Puts a night sky behind a picture, and makes it opaque.\n\nimage: Linear light on a clear background.\ntop ((0.0004, 0.0007, 0.0025)): The colour at the top of the picture.\nbottom ((0.003, 0.005, 0.014)): The colour at the bottom, toward the horizon."
    def smooth(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., iterations: Port[int] = ..., strength: Port[float] = ..., keep_size: Port[bool] = ..., pin_borders: Port[bool] = ...) -> _smooth:
        "Evens out a mesh or polylines, by moving each point towards its neighbours.\n\ngeometry: What to smooth.\niterations (10): How many times to smooth.\nstrength (1): How much each point moves.\nkeep_size (true): Keeps it from shrinking.\npin_borders (true): Holds the ends of polylines, and the rims of holes."
    def sort(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., key: Port[Vector] = ..., domain: Port[Literal["point", "polyline", "triangle"]] = ..., reverse: Port[bool] = ...) -> _sort:
        "Puts elements in the order of a field. Those that tie keep their order.\n\ngeometry: What to sort.\nkey (index): The number to sort by, lowest first.\ndomain (\"point\"): Which kind of element to sort.\nreverse (false): Puts the highest first."
    def sound_level(_self, _name: str | None = None, /, *, sound: Port[None] = ..., release: Port[float] = ...) -> _sound_level:
        "How loud the music is at this frame, overall and in three frequency bands. Wire a level to any port to animate it.\n\nsound: From `read_sound`.\nrelease (0.15 s): The release time: how long a level takes to fall to 37% after a peak."
    def sparks(_self, _name: str | None = None, /, *, parents: Port[Geometry] = ..., rate: Port[float] = ..., from_age: Port[float] = ..., to_age: Port[float] = ..., life: Port[float] = ..., life_jitter: Port[float] = ..., speed: Port[float] = ..., jitter: Port[float] = ..., axis: Port[Vector] = ..., spread: Port[float] = ..., inherit: Port[float] = ..., drag: Port[float] = ..., gravity: Port[Vector] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., samples: Port[int] = ...) -> _sparks:
        "Emits sparks from stars as they fly, for tails, glitter and fountains. Each spark starts from where its parent was at the spark's birth. Only the sparks that burn at this frame are made.\n\nparents: The stars, shells or particles that emit the sparks.\nrate (40 /s): How many sparks each star emits per second.\nfrom_age (0): The age at which a star starts to emit sparks, from 0 at its birth to 1 at its end.\nto_age (1): The age at which a star stops emitting sparks, from 0 at its birth to 1 at its end.\nlife (0.8 s): How long a spark burns.\nlife_jitter (0.6): Random variation in each spark's life.\nspeed (3 m/s): The speed of the fastest sparks, away from their star.\njitter (0.8): Random variation in each spark's speed.\naxis ((0, 0, 1)): The direction in which the sparks are sprayed.\nspread (180 °): The angle between `axis` and the edge of the spray.\ninherit (0.15): How much of its parent's `velocity` a star inherits.\ndrag (3 /s): Air resistance: raise it to make stars slow down sooner.\ngravity ((0, 0, -9.81) m/s²): The pull on every star.\nwind: The velocity of the wind.\nshutter (attribute `shutter`, or 0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different random numbers.\nsamples (1): How many times per frame animated parents are sampled, like substeps."
    def sphere(_self, _name: str | None = None, /, *, radius: Port[float] = ..., subdivisions: Port[int] = ..., center: Port[Vector] = ...) -> _sphere:
        "A sphere of nearly equal triangles, with smooth normals.\n\nradius (1 m): The distance from the centre to each point.\nsubdivisions (3): 0 gives 20 triangles, and each step gives four times as many.\ncenter ((0, 0, 0) m): Where the middle of the shape goes."
    def spline(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., point: Port[Vector] | list[Any] = ..., closed: Port[bool] = ..., steps: Port[int] = ...) -> _spline:
        "Draws a smooth curve through control points. Type them, drag them in the viewport, or wire in a geometry.\n\ngeometry: Control points to use instead of `point`.\npoint ((0, 0, 0) m): A control point.\nclosed (false): Returns to the first point.\nsteps (12): The segments from one control point to the next."
    def stars_at(_self, _name: str | None = None, /, *, stars: Port[Geometry] = ..., time: Port[float] = ..., clock: Port[Literal["seconds", "age"]] = ...) -> _stars_at:
        "Where the stars are at one moment. Stars that are not burning then are left out.\n\nstars: Stars from `emit_stars` and `flight`.\ntime (1): The moment.\nclock (\"seconds\"): `seconds` counts from the start of the shot."
    def statistics(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., value: Port[float] = ..., domain: Port[Literal["point", "polyline", "triangle"]] = ..., selection: Port[bool] = ...) -> _statistics:
        "Finds the minimum, maximum, mean and sum of a field over a geometry. With no elements, every output is zero.\n\ngeometry: What to measure the field on.\nvalue (0): The field.\ndomain (\"point\"): The elements to measure it on.\nselection (true): The elements that count."
    def stroke_control(_self, _name: str | None = None, /, *, controls: Port[None] = ..., width: Port[float] = ..., upright: Port[bool] = ..., points: Port[str] = ..., eye: Port[Vector] = ..., direction: Port[Vector] = ..., closed: Port[bool] = ..., reach: Port[float] = ...) -> _stroke_control:
        "Pulls a liquid's surface to a stroke drawn in the viewport. The stroke's depth comes from where its two ends touch the surface.\n\ncontrols: Other controls, which act together with this one.\nwidth (0 m): How wide the stroke's ribbon is, along the direction of view.\nupright (false): Stands the stroke upright, and extends its width horizontally instead of along the view.\npoints (\"\"): The stroke's screen points, each as `x,y`, with spaces between them.\neye ((0, -5, 0) m): The position of the camera when the stroke was drawn.\ndirection ((0, 1, 0)): The direction of the camera when the stroke was drawn.\nclosed (false): Closes the stroke into an outline, which the liquid gathers into and fills.\nreach (0 m): The radius of influence: how far around this control the liquid moves."
    def subdivide(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., levels: Port[int] = ..., smooth: Port[bool] = ..., scheme: Port[Literal["auto", "catmull_clark", "loop"]] = ...) -> _subdivide:
        "Divides each face of a mesh, and rounds it off. Attributes are blended, and a texture's seams stay closed.\n\ngeometry: The mesh.\nlevels (2): How many times to subdivide.\nsmooth (true): Rounds off the shape.\nscheme (\"auto\"): `auto` is Catmull-Clark if most of the faces were quads, and Loop's scheme if they were triangles."
    def subsurface_material(_self, _name: str | None = None, /, *, model: Port[Literal["dipole", "random_walk", "gather"]] = ..., color: Port[Vector] = ..., material: Port[Literal["custom", "apple", "chicken1", "chicken2", "cream", "ketchup", "marble", "potato", "skimmilk", "skin1", "skin2", "spectralon", "wholemilk"]] = ..., scale: Port[float] = ..., radius: Port[Vector] = ..., ior: Port[float] = ..., specular: Port[float] = ..., roughness: Port[float] = ..., diffusion: Port[float] = ..., single_scattering: Port[float] = ..., cache_points: Port[int] = ..., clarity: Port[float] = ..., most_events: Port[int] = ..., ka: Port[float] = ..., kd: Port[float] = ..., ks: Port[float] = ..., ksub: Port[float] = ..., extinction: Port[Vector] = ..., samples: Port[int] = ..., opacity: Port[float] = ..., bump: Port[float] = ..., bump_height: Port[float] = ..., normal_map: Port[Vector] = ..., texture: Port[Image] = ..., texture_repeats: Port[float] = ..., per_pixel: Port[bool] = ..., name: Port[str] = ...) -> _subsurface_material:
        "A translucent material with subsurface scattering, such as wax, marble, skin or milk.\n\nmodel (\"dipole\"): The scattering method.\ncolor (attribute `color`, or (1.0, 1.0, 1.0)): The colour of a `custom` or `gather` material.\nmaterial (\"marble\"): A measured material, or `custom` for a colour and a radius.\nscale (20 mm): How many millimetres of the measured material one scene unit stands for.\nradius ((0.4, 0.2, 0.1) m): How far red, green and blue light spread in a `custom` material.\nior (1.4): The index of refraction: 1 for air, 1.33 for water, 1.5 for glass.\nspecular (1): Multiplies the specular reflection.\nroughness (0.1): How rough the surface is.\ndiffusion (1): Multiplies the light that scatters many times.\nsingle_scattering (1): Multiplies the light that scatters once.\ncache_points (100000): The maximum number of points in the irradiance cache, which stores the light that enters the surface.\nclarity (0): At 1, thin parts show a sharp, refracted image of what is behind them, as polished stone does.\nmost_events (0): The maximum number of scattering events in a random walk.\nka (1): Multiplies the ambient light, which is the average of the sky.\nkd (1): Multiplies the diffuse light.\nks (1): Multiplies the specular highlight.\nksub (1): Multiplies the subsurface light, which shines through from the far side.\nextinction ((1, 1, 1)): How quickly red, green and blue light fade inside, per scene unit.\nsamples (16): The rays for each shaded point.\nopacity (1): How opaque the surface is.\nbump (0): Makes the surface look raised or pitted.\nbump_height (0.001 m): How high a `bump` of 1 is.\nnormal_map ((0.5, 0.5, 1)): A tangent-space normal map with green up (OpenGL style), from `sample_image`.\ntexture: A texture that multiplies the colour, mapped by the `uv` attribute.\ntexture_repeats (1): How many times the texture repeats.\nper_pixel (true): Evaluates fields at every shading point, for fine detail.\nname (\"\"): The name to select it by in the `matte` node and in Cryptomatte."
    def sweep(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., profile: Port[Geometry] = ..., scale: Port[float] = ..., twist: Port[float] = ..., caps: Port[bool] = ...) -> _sweep:
        "Carries a profile along each polyline, to make a pipe, a rail or a ribbon. For round tubes, `tubes` is quicker.\n\ngeometry: The paths.\nprofile: The cross-section: polylines around the origin in the XY plane, whose Y points up at the start of a path.\nscale (1): The size of the profile at each point of the path.\ntwist (0 °): How far the profile is turned at each point.\ncaps (true): Closes the ends, where the profile is closed."
    def switch(_self, _name: str | None = None, /, *, condition: Port[bool] = ..., if_false: Any = ..., if_true: Any = ...) -> _switch:
        "Passes on one of two inputs, and does not compute the other. To choose for each element, use `mix`.\n\ncondition (false): Which input to pass on.\nif_false (0): Passed on while the condition is off.\nif_true (0): Passed on while the condition is on."
    def tank(_self, _name: str | None = None, /, *, size: Port[Vector] = ..., corner: Port[Vector] = ..., resolution: Port[int] = ..., obstacles: Port[Geometry] = ..., gravity: Port[Vector] = ..., splashiness: Port[float] = ..., friction: Port[float] = ..., substance: Port[Literal["custom", "water", "milk", "wine", "paint", "honey", "chocolate"]] = ..., surface_tension: Port[float] = ..., mixing: Port[float] = ..., time_scale: Port[float] = ..., open: Port[str] = ..., hollow: Port[bool] = ..., around: Port[Geometry] = ..., margin: Port[float] = ...) -> _tank:
        "The domain of a liquid simulation: a box with its grid, obstacles, gravity and kind of liquid.\n\nsize ((2, 1, 1.5) m): The inner size of the tank along X, Y and Z.\ncorner ((0, 0, 0) m): The position of the tank's corner with the lowest X, Y and Z.\nresolution (48): The number of cells along the tank's longest side.\nobstacles: Colliders: meshes that the liquid flows around or lies in.\ngravity ((0, 0, -9.81) m/s²): The pull on all of the liquid.\nsplashiness (0.97): The FLIP ratio of the FLIP/PIC blend.\nfriction (0.1): How much walls and obstacles slow the liquid.\nsubstance (\"custom\"): Uses the viscosity and surface tension of a real liquid.\nsurface_tension (0 N/m): Pulls the surface into drops and beads; water has 0.072.\nmixing (0 /s): How quickly colour and other attributes blend between particles that touch.\ntime_scale (1): How fast the liquid's time runs.\nopen (\"\"): The open boundaries, where liquid leaves the tank: any of `left`, `right`, `front`, `back`, `bottom` and `top`.\nhollow (false): Treats closed obstacles as hollow shells that can hold liquid, instead of as solids.\naround: Geometry to fit the tank around, as it is at frame 1.\nmargin (0.1): The padding beside and above the `around` geometry, as a fraction of its longest side."
    def text(_self, _name: str | None = None, /, *, text: Port[str] = ..., font: Port[File | Geometry | Image] = ..., size: Port[float] = ..., spacing: Port[float] = ..., line_height: Port[float] = ...) -> _text:
        "Letters as a flat mesh, with each line centred.\n\ntext (\"Senrin\"): What to write.\nfont: A TrueType or OpenType font.\nsize (1 m): The font size, as the height of one em.\nspacing (0): Extra space after each letter (tracking), as a multiple of `size`.\nline_height (1.2): The distance from one line to the next, as a multiple of `size`."
    def time(_self, _name: str | None = None, /) -> _time:
        "The moment being computed."
    def time_shift(_self, _name: str | None = None, /, *, value: Any = ..., offset: Port[float] = ..., speed: Port[float] = ...) -> _time_shift:
        "Plays its input earlier, later, faster or slower. The speed changes about frame 1, and `offset` is added afterwards: the frame read is 1 + (frame - 1) * speed + offset.\n\nvalue (0): What to retime.\noffset (0 frames): How far ahead to read.\nspeed (1): 2 plays twice as fast, and -1 plays backwards."
    def time_step(_self, _name: str | None = None, /) -> _time_step:
        "The length of one substep of the innermost simulation group: a frame divided by the number of substeps."
    def tone_map(_self, _name: str | None = None, /, *, image: Port[Image] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ..., contrast: Port[float] = ..., whiten: Port[float] = ...) -> _tone_map:
        "Applies a view transform, which maps HDR light to the range of a screen. The editor and the exported file both show its result.\n\nimage: Linear light.\nview (\"film\"): `film` burns bright cores to white, and dim light keeps its hue.\ncontrast (1.1): For `film`: above 1, it darkens what is below middle grey and brightens what is above.\nwhiten (0.15): For `film`: how soon a bright colour burns out to white."
    def torus(_self, _name: str | None = None, /, *, radius: Port[float] = ..., tube_radius: Port[float] = ..., segments: Port[int] = ..., sides: Port[int] = ..., center: Port[Vector] = ...) -> _torus:
        "A ring doughnut around the Z axis, with smooth normals.\n\nradius (1 m): The distance from the centre to the middle of the tube.\ntube_radius (0.25 m): Half the thickness of the tube.\nsegments (48): The number of steps around the ring.\nsides (16): The number of steps around the tube.\ncenter ((0, 0, 0) m): Where the middle of the shape goes."
    def trails(_self, _name: str | None = None, /, *, stars: Port[Geometry] = ..., samples: Port[int] = ..., window: Port[Literal["whole_life", "between"]] = ..., start: Port[float] = ..., end: Port[float] = ..., velocity: Port[bool] = ...) -> _trails:
        "The path of each star, as a polyline with points at even times.\n\nstars: Stars from `emit_stars` and `flight`.\nsamples (64): The points on each trail.\nwindow (\"whole_life\"): `whole_life` draws each whole path, for a long exposure.\nstart (0 s): The time at which each trail starts.\nend (1 s): The time at which each trail ends.\nvelocity (false): Stores the star's `velocity` on each point, for `emit_stars` to inherit."
    def transform(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., translate: Port[Vector] = ..., rotate: Port[Vector] = ..., scale: Port[Vector] = ..., pivot: Port[Vector] = ...) -> _transform:
        "Scales, turns and then moves a geometry. Normals and velocities follow.\n\ngeometry: What to move.\ntranslate ((0, 0, 0) m): How far to move it.\nrotate ((0, 0, 0) °): Turns about X, then Y, then Z.\nscale ((1, 1, 1)): Stretches along each axis, before turning.\npivot ((0, 0, 0) m): The point to scale and rotate around."
    def trim(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., start: Port[float] = ..., end: Port[float] = ..., measure: Port[Literal["fraction", "distance"]] = ...) -> _trim:
        "Cuts each polyline down to the part between `start` and `end`. Animate `end` to draw the line on. Triangles and loose points are left out.\n\ngeometry: The polylines.\nstart (0): Where the kept part starts, along each polyline.\nend (0.5): Where the kept part ends.\nmeasure (\"fraction\"): Whether `start` and `end` are fractions of the length, from 0 to 1, or metres."
    def tubes(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., radius: Port[float] = ..., sides: Port[int] = ..., caps: Port[bool] = ..., smooth: Port[bool] = ..., attributes: Port[str] = ...) -> _tubes:
        "Wraps each polyline in a tube that does not twist. Triangles and single points are left out.\n\ngeometry: The polylines.\nradius (attribute `radius`, or 0.05 m): Half the thickness at each point.\nsides (6): The number of steps around each tube.\ncaps (false): Closes the ends.\nsmooth (false): Adds a `normal` attribute, so that few sides still look round.\nattributes (\"id t color brightness\"): The names to carry to the tubes' points, with spaces between."
    def turbulence_force(_self, _name: str | None = None, /, *, strength: Port[float] = ..., size: Port[float] = ..., change: Port[float] = ..., octaves: Port[int] = ..., seed: Port[int] = ...) -> _turbulence_force:
        "Gusts that swirl and change with time, and never bunch particles up.\n\nstrength (10 m/s²): The typical acceleration of the gusts.\nsize (2 m): The width of the largest swirls.\nchange (0.5 /s): How quickly the pattern changes.\noctaves (2): The number of layers, each twice as fine as the last.\nseed (0): Each seed gives different random numbers."
    def twinkle(_self, _name: str | None = None, /, *, style: Port[Literal["flicker", "glitter", "strobe"]] = ..., mean: Port[float] = ..., rate: Port[float] = ..., duty: Port[float] = ..., amount: Port[float] = ..., seed: Port[int] = ...) -> _twinkle:
        "Makes stars twinkle, each with its own timing. Wire it to the `brightness` of `burn`. On average, the result equals `mean`.\n\nstyle (\"flicker\"): `flicker` wavers, `glitter` flashes at random, and `strobe` blinks to a steady beat.\nmean (1): The average brightness over time.\nrate (8 /s): How many times per second the brightness changes.\nduty (0.2): The share of the time that a flash is on.\namount (1): The share of the light that twinkles.\nseed (0): Each seed gives different random numbers."
    def value(_self, _name: str | None = None, /, *, value: Port[Vector] = ...) -> _value:
        "Holds a number, vector or colour, so that several nodes can share it.\n\nvalue (0): What to pass on."
    def vector_math(_self, _name: str | None = None, /, *, operation: Port[Literal["add", "subtract", "multiply", "divide", "multiply_add", "pow", "mod", "negate", "abs", "sign", "sqrt", "exp", "expm1", "log", "log2", "log10", "floor", "ceil", "round", "trunc", "fract", "snap", "pingpong", "min", "max", "clamp", "mix", "step", "smoothstep", "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "radians", "degrees", "length", "distance", "dot", "cross", "normalize", "project", "reflect", "angle", "rotate"]] = ..., a: Port[Vector] = ..., b: Port[Vector] = ..., c: Port[Vector] = ...) -> _vector_math:
        "Applies one function to vectors. To scale a vector, multiply it by a number.\n\noperation (\"add\"): The function, named as in formulas.\na ((0, 0, 0)): The first argument.\nb ((0, 0, 0)): The second argument.\nc (1): The third argument, such as the angle to rotate by."
    def volume_distance(_self, _name: str | None = None, /, *, volume: Port[None] = ..., level: Port[float] = ..., cell: Port[float] = ...) -> _volume_distance:
        "Converts a fog or a level set to a signed distance field (SDF) on a grid. `grid_surface` then makes its mesh.\n\nvolume: From `read_volume` or `fog_volume`.\nlevel (0): The iso value: for a level set, how many metres to move the surface outward.\ncell (0 m): The side of a cell."
    def volume_points(_self, _name: str | None = None, /, *, volume: Port[None] = ..., min_density: Port[float] = ...) -> _volume_points:
        "Makes a point for each voxel of a volume. The points of a fog are puffs of smoke, which `render_smoke` can render.\n\nvolume: From `read_volume` or `fog_volume`.\nmin_density (0): The minimum density."
    def vortex_force(_self, _name: str | None = None, /, *, center: Port[Vector] = ..., axis: Port[Vector] = ..., swirl: Port[float] = ..., inward: Port[float] = ..., lift: Port[float] = ..., falloff: Port[float] = ...) -> _vortex_force:
        "Whirls particles round an axis. Give them some drag, or they fly outward.\n\ncenter ((0, 0, 0) m): A place on the axis.\naxis ((0, 0, 1)): The direction of the axis.\nswirl (10 m/s²): The push round the axis.\ninward (15 m/s²): The pull towards the axis.\nlift (0 m/s²): The push along the axis.\nfalloff (0 m): The distance at which the force drops to half strength."
    def water(_self, _name: str | None = None, /, *, image: Port[Image] = ..., camera: Port[None] = ..., shore: Port[Vector] = ..., ripples: Port[float] = ..., reflection: Port[float] = ..., hills: Port[float] = ..., time: Port[float] = ..., firelight: Port[float] = ..., reflection_only: Port[bool] = ...) -> _water:
        "Adds rippling water that mirrors the picture, and hills beyond it. It goes between `glow` and `sky`.\n\nimage: Linear light on a clear background.\ncamera: The camera that took the picture, from above the water.\nshore ((0, 0, 0) m): A point on the far shore, under the show.\nripples (0.5): 0 is a flat mirror, and 1 is choppy.\nreflection (0.5): The share of the light that the water gives back.\nhills (30 m): The height of the hills behind the shore.\ntime (0 s): Moves the ripples.\nfirelight (1): How brightly the fireworks in the picture light the hills and the ripples.\nreflection_only (false): Gives only the light in the water, as a layer for compositing."
    def weld(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., distance: Port[float] = ..., selection: Port[bool] = ...) -> _weld:
        "Fuses points that are close together: each merges into the first point within `distance`, which keeps its position and attributes. Collapsed triangles are removed, and colours that differ across a seam move to the faces. On a polyline, a point merges only with the one before it.\n\ngeometry: What to weld.\ndistance (0.0001 m): How close points must be.\nselection (true): The points that may be joined."
    def whitewater(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., tank: Port[None] = ..., churning: Port[float] = ..., crests: Port[float] = ..., threshold: Port[float] = ..., life: Port[float] = ..., size: Port[float] = ..., start_frame: Port[int] = ..., bodies: Port[Geometry] = ..., seed: Port[int] = ...) -> _whitewater:
        "Emits foam, spray and bubbles where a liquid churns and at its wave crests. Changing this node does not simulate the liquid again.\n\nparticles: The liquid, with `velocity`.\ntank: From a `tank`, or from the last node that adds to it.\nchurning (1): How much whitewater is emitted where liquid collides with itself and traps air.\ncrests (1): How much whitewater is emitted at wave crests.\nthreshold (1): How violently the liquid must move to emit whitewater.\nlife (1.5 s): About how long foam lasts.\nsize (0.09): The radius of a whitewater particle, in the tank's cells.\nstart_frame (1): Whitewater is emitted only after this frame.\nbodies: The liquid's floating bodies, which the whitewater stays out of.\nseed (0): Each seed gives different random numbers."
    def wrangle(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., formula: Port[str] = ..., domain: Port[Literal["point", "polyline", "triangle"]] = ..., selection: Port[bool] = ..., a: Port[Vector] = ..., b: Port[Vector] = ..., c: Port[Vector] = ..., d: Port[Vector] = ..., e: Port[Vector] = ..., f: Port[Vector] = ...) -> _wrangle:
        "Sets any number of attributes, and moves points, by formulas such as `@heat *= 0.9; @position += normal * @heat;`.\n\ngeometry: What to change.\nformula (\"\"): The statements to run, in order, each ending in `;`.\ndomain (\"point\"): Which kind of element it runs on.\nselection (true): The elements to change.\na (0): The value of `a` in the formula.\nb (0): The value of `b` in the formula.\nc (0): The value of `c` in the formula.\nd (0): The value of `d` in the formula.\ne (0): The value of `e` in the formula.\nf (0): The value of `f` in the formula."
    def peony(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _peony:
        "A sphere of coloured stars without tails, which go out together.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((1, 0.045, 0.06)): The colour of the stars.\nstars (420): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def chrysanthemum(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _chrysanthemum:
        "A sphere of stars with gold tails, which change colour at the tips.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((0.42, 0.08, 1)): The colour that the tips turn first.\ncolor_2 ((1, 0.04, 0.06)): The colour that the tips turn last.\nstars (300): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def pistil(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _pistil:
        "Three spheres of stars, one inside another, in different colours.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((0.06, 0.22, 1)): The colour of the outer sphere.\ncolor_2 ((1, 0.04, 0.06)): The colour of the middle sphere.\nstars (360): How many stars the outer sphere has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def willow(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _willow:
        "Long-lived gold stars that the air holds back, so that they droop toward the ground.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((1, 0.4, 0.09)): The colour of the stars.\nstars (170): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def palm(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _palm:
        "A few thick arms above a rising trunk.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((1, 0.4, 0.09)): The colour of the arms.\ncolor_2 ((0.08, 1, 0.2)): The colour of their tips.\nstars (12): How many arms.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (1): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def ring(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _ring:
        "One tilted circle of stars.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((0.05, 0.75, 1)): The colour of the stars.\nstars (64): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def crossette(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _crossette:
        "Stars that each split in four.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((1, 0.4, 0.09)): The colour of the stars before they split.\ncolor_2 ((1, 0.66, 0.32)): The colour of the crosses.\nstars (16): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def strobe(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _strobe:
        "Stars that hang in the air and blink out of step.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((0.85, 0.9, 1)): The colour of the stars.\nstars (420): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def crackle(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _crackle:
        "Gold stars that end in small white bursts.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((1, 0.4, 0.09)): The colour of the stars.\ncolor_2 ((1, 0.9, 0.75)): The colour of the small bursts.\nstars (130): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def senrin(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _senrin:
        "A dark pause, then many small coloured bursts at once.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((1, 0.06, 0.3)): The colour of some of the small bursts.\ncolor_2 ((0.05, 0.75, 1)): A second colour for the small bursts.\nstars (30): How many small bursts.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def pattern(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., text: Port[str] = ..., mesh: Port[File | Geometry | Image] = ..., image: Port[File | Geometry | Image] = ..., shape: Port[Geometry] = ..., font: Port[File | Geometry | Image] = ..., outline: Port[float] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., find_subject: Port[bool] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ..., light: Port[float] = ...) -> _pattern:
        "A shell that bursts in the shape of any mesh, text or picture, facing the audience. Give it one of these; with none, it is a heart.\n\nshots: When and where to fire, from the `shots` node.\ntext (\"\"): Words to write in the sky.\nmesh: A model in any format that `read_mesh` reads.\nimage: A PNG or JPEG of a figure on a plain or clear background.\nshape: Any mesh or points from the graph.\nfont: A TrueType or OpenType font for `text`.\noutline (0.75): The share of the stars that go on the outline and creases.\nnumber (5): The size, as a Japanese shell number.\ncolor ((1, 0.045, 0.06)): The colour of the stars, where the shape has no colour of its own.\nstars (600): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nfind_subject (true): Makes a mesh easier to recognise: removes its floor or backdrop, stands it upright, finds its best side, and draws only its main lines.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves.\nlight (620): The total brightness, which is divided among the stars."
    def kamuro(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _kamuro:
        "A dense crown of glittering stars that hang in the air, then droop like bobbed hair.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((1, 0.55, 0.22)): The colour of the stars.\nstars (420): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def brocade(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _brocade:
        "A lace of gold dust, shed thickly by stars that are themselves dim.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((1, 0.4, 0.09)): The colour of the stars.\nstars (120): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def horsetail(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _horsetail:
        "A gentle burst, from which a few long-lived stars pour down together.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((1, 0.4, 0.09)): The colour of the stars.\nstars (55): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def salute(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _salute:
        "A bang: one blinding flash, a puff of white sparks, and a ball of smoke.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((0.85, 0.9, 1)): The colour of the stars.\nstars (260): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def spider(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _spider:
        "A powerful burst that throws out straight, flat legs of charcoal gold.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((1, 0.32, 0.06)): The colour of the stars.\nstars (64): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def bees(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _bees:
        "A swarm of small stars that dart about in tight loops.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((1, 0.56, 0.05)): The colour of the stars.\nstars (150): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def fish(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., radius: Port[float] = ..., life: Port[float] = ..., tail: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _fish:
        "Stars that swim away from the burst, each wriggling on its own course.\n\nshots: When and where to fire, from the `shots` node.\nnumber (5): The size, as a Japanese shell number.\ncolor ((0.85, 0.9, 1)): The colour of the stars.\nstars (70): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): The height of the burst.\nradius (0 m): The radius of the burst.\nlife (0 s): How long the stars burn.\ntail (0.5): The brightness of the tail on the way up.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def comet(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., brightness: Port[float] = ..., height: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., smoke: Port[float] = ..., sparks: Port[float] = ...) -> _comet:
        "One bright star that climbs from the ground with a thick, glittering tail.\n\nshots: When and where to fire, from the `shots` node.\nnumber (3): The size, as a Japanese shell number.\ncolor ((0.08, 1, 0.2)): The colour of the head.\ncolor_2 ((1, 0.4, 0.09)): The colour of the tail.\nbrightness (1): Multiplies the light.\nheight (0 m): How high it reaches.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nsmoke (1): How much smoke it leaves.\nsparks (750 /s): The sparks that it sheds."
    def mine(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., life: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., smoke: Port[float] = ...) -> _mine:
        "A spray of stars thrown up from the ground all at once.\n\nshots: When and where to fire, from the `shots` node.\nnumber (3): The size, as a Japanese shell number.\ncolor ((1, 0.04, 0.06)): The colour of the stars.\ncolor_2 ((1, 0.4, 0.09)): The colour of their tails.\nstars (70): How many stars a shell has.\nbrightness (1): Multiplies the light.\nheight (0 m): How high it reaches.\nlife (1.7 s): How long the stars burn.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nsmoke (1): How much smoke it leaves."
    def fountain(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., number: Port[float] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., stars: Port[int] = ..., brightness: Port[float] = ..., height: Port[float] = ..., life: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., smoke: Port[float] = ...) -> _fountain:
        "A steady jet of sparks from the ground.\n\nshots: When and where to fire, from the `shots` node.\nnumber (3): The size, as a Japanese shell number.\ncolor ((1, 0.66, 0.32)): The colour of the sparks as they leave.\ncolor_2 ((1, 0.26, 0.04)): The colour that they cool to.\nstars (700): The sparks in each second.\nbrightness (1): Multiplies the light.\nheight (0 m): The sparks reach about a third of this.\nlife (5 s): How long it burns.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nsmoke (1): How much smoke it leaves."
    def roman_candle(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., rounds: Port[int] = ..., interval: Port[float] = ..., height: Port[float] = ..., brightness: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., smoke: Port[float] = ...) -> _roman_candle:
        "One tube that fires a coloured star again and again.\n\nshots: When and where to fire, from the `shots` node.\ncolor ((1, 0.045, 0.06)): The colour of the odd rounds: the first, the third, and so on.\ncolor_2 ((0.17, 1, 0.16)): The colour of the even rounds: the second, the fourth, and so on.\nrounds (8): How many times it fires.\ninterval (0.6 s): The time from each round to the next.\nheight (80 m): How high the stars reach.\nbrightness (1): Multiplies the light.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nsmoke (1): How much smoke it leaves."
    def fan_cake(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., rounds: Port[int] = ..., interval: Port[float] = ..., fan: Port[int] = ..., fan_angle: Port[float] = ..., height: Port[float] = ..., brightness: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., smoke: Port[float] = ...) -> _fan_cake:
        "A box of tubes that fires fan after fan of comets.\n\nshots: When and where to fire, from the `shots` node.\ncolor ((0.09, 0.22, 1)): The colour of the odd rounds: the first, the third, and so on.\ncolor_2 ((1, 0.045, 0.06)): The colour of the even rounds: the second, the fourth, and so on.\nrounds (4): How many times it fires.\ninterval (1 s): The time from each round to the next.\nfan (7): How many tubes fire in each round.\nfan_angle (64 °): The angle between the leftmost and the rightmost tube.\nheight (110 m): How high the stars reach.\nbrightness (1): Multiplies the light.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nsmoke (1): How much smoke it leaves."
    def zigzag_cake(_self, _name: str | None = None, /, *, shots: Port[Geometry] = ..., color: Port[Vector] = ..., color_2: Port[Vector] = ..., rounds: Port[int] = ..., interval: Port[float] = ..., fan: Port[int] = ..., fan_angle: Port[float] = ..., height: Port[float] = ..., brightness: Port[float] = ..., wind: Port[Vector] = ..., shutter: Port[float] = ..., seed: Port[int] = ..., flaws: Port[float] = ..., smoke: Port[float] = ...) -> _zigzag_cake:
        "A box of tubes that sweeps comets from side to side.\n\nshots: When and where to fire, from the `shots` node.\ncolor ((0.17, 1, 0.16)): The colour of the odd rounds: the first, the third, and so on.\ncolor_2 ((0.55, 0.12, 1)): The colour of the even rounds: the second, the fourth, and so on.\nrounds (4): How many times it fires.\ninterval (0.8 s): The time from each round to the next.\nfan (9): How many tubes fire in each round.\nfan_angle (64 °): The angle between the leftmost and the rightmost tube.\nheight (100 m): How high the stars reach.\nbrightness (1): Multiplies the light.\nwind ((0, 0, 0) m/s): The velocity of the air.\nshutter (0.08 s): How long the shutter is open before each frame.\nseed (0): Each seed gives different shells.\nflaws (0.5): How irregular the shells are.\nsmoke (1): How much smoke it leaves."
    def wax(_self, _name: str | None = None, /, *, color: Port[Vector] = ..., depth: Port[float] = ..., roughness: Port[float] = ..., model: Port[Literal["dipole", "random_walk"]] = ..., clarity: Port[float] = ...) -> _wax:
        "Warm candle wax.\n\ncolor ((0.85, 0.52, 0.18)): The colour of a thick piece.\ndepth (1): Multiplies how far light spreads.\nroughness (0.32): How rough the surface is.\nmodel (\"dipole\"): The scattering method.\nclarity (0): For `random_walk`: at 1, thin parts show a sharp image of what is behind them."
    def jade(_self, _name: str | None = None, /, *, color: Port[Vector] = ..., depth: Port[float] = ..., roughness: Port[float] = ..., model: Port[Literal["dipole", "random_walk"]] = ..., clarity: Port[float] = ...) -> _jade:
        "Polished green jade.\n\ncolor ((0.04, 0.3, 0.11)): The colour of a thick piece.\ndepth (1): Multiplies how far light spreads.\nroughness (0.12): How rough the surface is.\nmodel (\"dipole\"): The scattering method.\nclarity (0): For `random_walk`: at 1, thin parts show a sharp image of what is behind them."
    def skin(_self, _name: str | None = None, /, *, color: Port[Vector] = ..., depth: Port[float] = ..., roughness: Port[float] = ..., model: Port[Literal["dipole", "random_walk"]] = ..., clarity: Port[float] = ..., pores: Port[float] = ..., pore_size: Port[float] = ...) -> _skin:
        "Light skin, which glows red where it is thin.\n\ncolor ((0.66, 0.4, 0.3)): The colour of a thick piece.\ndepth (1): Multiplies how far light spreads.\nroughness (0.45): How rough the surface is.\nmodel (\"dipole\"): The scattering method.\nclarity (0): For `random_walk`: at 1, thin parts show a sharp image of what is behind them.\npores (1): How deep the pores are.\npore_size (0.014 m): The distance between pores."
    def milk(_self, _name: str | None = None, /, *, color: Port[Vector] = ..., depth: Port[float] = ..., roughness: Port[float] = ..., model: Port[Literal["dipole", "random_walk"]] = ..., clarity: Port[float] = ...) -> _milk:
        "Whole milk.\n\ncolor ((0.91, 0.88, 0.77)): The colour of a thick piece.\ndepth (1): Multiplies how far light spreads.\nroughness (0.06): How rough the surface is.\nmodel (\"dipole\"): The scattering method.\nclarity (0): For `random_walk`: at 1, thin parts show a sharp image of what is behind them."
    def figurine(_self, _name: str | None = None, /) -> _figurine:
        "A sitting rabbit with thin ears, for trying materials on. It fits in a sphere of radius 1 m, and looks toward -X."
    def studio(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., mesh: Port[File | Geometry | Image] = ..., material: Port[None] = ..., turn: Port[float] = ..., tilt: Port[float] = ..., key_light: Port[float] = ..., back_light: Port[float] = ..., samples: Port[int] = ..., width: Port[int] = ..., height: Port[int] = ..., steady: Port[bool] = ..., first_frame: Port[float] = ..., last_frame: Port[float] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., shutter: Port[float] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ..., mattes: Port[bool] = ..., own_maps: Port[bool] = ..., points_and_curves: Port[bool] = ..., caustics: Port[float] = ..., measured_noise: Port[bool] = ...) -> _studio:
        "Frames a mesh, lights it from the front and behind, and renders it on a floor. It suits a mesh of any size.\n\ngeometry: The mesh.\nmesh: A model in any format that `read_mesh` reads, in place of `geometry`.\nmaterial: The mesh's material.\nturn (-25 °): Turns the view from the side that shows the mesh best.\ntilt (10 °): Raises the view.\nkey_light (1.1): The light from the front.\nback_light (3): The light from behind.\nsamples (8): The samples per pixel.\nwidth (1200 px): The width of the picture.\nheight (900 px): The height of the picture.\nsteady (false): Keeps one camera and one floor for an animation.\nfirst_frame (1): The first frame that the camera must keep in view when `steady` is on.\nlast_frame (48): The last frame that the camera must keep in view when `steady` is on.\naperture (0 m): The diameter of the lens opening: raise it for a shallower depth of field, or use 0 to keep everything sharp.\nfocus_distance (0 m): The distance to the plane in focus.\nshutter (0): Motion blur: the share of a frame that the shutter is open.\nview (\"film\"): The view transform (tone mapping), which maps HDR light to the range of a screen.\nmattes (false): Adds a matte of each object and material to `passes`.\nown_maps (true): Uses a model's own roughness, metal, normal, emission and alpha maps.\npoints_and_curves (true): Draws loose points as spheres, and curves as tubes.\ncaustics (0.2): How much light glass refracts into caustics, the bright patches in its shadow.\nmeasured_noise (true): Guides the denoiser by the noise measured at each pixel, which keeps highlights and fine detail."
    def swatch(_self, _name: str | None = None, /, *, scene: Port[None] = ..., material: Port[None] = ..., label: Port[str] = ..., position: Port[Vector] = ...) -> _swatch:
        "Adds a figurine in some material to a scene, with a label under it.\n\nscene: The objects and lights so far.\nmaterial: What the figurine is made of.\nlabel (\"\"): The words under it.\nposition ((0, 0, 0) m): Where its middle is."
    def rising_tail(_self, _name: str | None = None, /, *, shells: Port[Geometry] = ..., brightness: Port[float] = ..., flash: Port[float] = ..., smoke: Port[float] = ...) -> _rising_tail:
        "The glittering tail of a shell on its way up, the flash as it breaks, and their smoke. The shell presets use it.\n\nshells: The `shells` of a `launch` node.\nbrightness (1): Multiplies the light.\nflash (1): The brightness of the flash as the shell bursts.\nsmoke (1): How much smoke it leaves."
    def night_scene(_self, _name: str | None = None, /, *, trails: Port[Geometry] = ..., position: Port[Vector] = ..., target: Port[Vector] = ..., field_of_view: Port[float] = ..., exposure: Port[float] = ..., glow: Port[float] = ..., ripples: Port[float] = ..., hills: Port[float] = ..., lamps: Port[int] = ..., width: Port[int] = ..., height: Port[int] = ..., camera: Port[None] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., shutter: Port[float] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ..., smoke: Port[Geometry] = ..., wind: Port[Vector] = ..., smoke_light: Port[float] = ..., firelight: Port[float] = ..., whiten: Port[float] = ...) -> _night_scene:
        "A show seen across water at night, with hills and a lit shore. The mortars stand along X, at the water's height of 0.\n\ntrails: The trails of the shells, merged.\nposition ((0, -900, 40) m): Where the camera is.\ntarget ((0, 0, 95) m): The point in the middle of the picture.\nfield_of_view (33 °): The vertical field of view.\nexposure (0 stops): Brightens or darkens the fireworks.\nglow (0.4): The share of the light that spreads into a halo.\nripples (0.5): 0 is a flat mirror, and 1 is choppy.\nhills (34 m): The height of the hills behind the shore.\nlamps (220): The lights along the shore.\nwidth (1280 px): The width of the picture.\nheight (720 px): The height of the picture.\ncamera: A camera to use in place of its own, such as from `read_camera`.\naperture (0 m): The diameter of the lens opening: raise it for a shallower depth of field, or use 0 to keep everything sharp.\nfocus_distance (0 m): The distance to the plane in focus.\nshutter (0): Blurs the motion of the camera, over this share of a frame.\nview (\"film\"): The view transform (tone mapping), which maps HDR light to the range of a screen.\nsmoke: The `smoke` of the shells or of `cues`.\nwind ((3, 0.5, 0) m/s): The velocity of the wind that carries the smoke.\nsmoke_light (3): How brightly the fireworks light the smoke.\nfirelight (1): How brightly the fireworks light the hills and the ripples.\nwhiten (0.35): How soon a star's core burns out to white."
    def plate_scene(_self, _name: str | None = None, /, *, trails: Port[Geometry] = ..., smoke: Port[Geometry] = ..., wind: Port[Vector] = ..., smoke_light: Port[float] = ..., plate: Port[File | Geometry | Image] = ..., frame_offset: Port[int] = ..., camera: Port[None] = ..., stand_ins: Port[Geometry] = ..., firelight: Port[float] = ..., position: Port[Vector] = ..., target: Port[Vector] = ..., field_of_view: Port[float] = ..., exposure: Port[float] = ..., glow: Port[float] = ..., width: Port[int] = ..., height: Port[int] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., shutter: Port[float] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ..., whiten: Port[float] = ...) -> _plate_scene:
        "A show laid over filmed footage, seen through its tracked camera.\n\ntrails: The trails of the shells, merged.\nsmoke: The `smoke` of the shells or of `cues`.\nwind ((3, 0.5, 0) m/s): The velocity of the wind that carries the smoke.\nsmoke_light (3): How brightly the fireworks light the smoke.\nplate: The footage: a movie, a sequence with #### for the frame number, or one picture.\nframe_offset (0): Added to the current frame to choose the plate's frame.\ncamera: A camera to use in place of its own, such as from `read_camera`.\nstand_ins: Rough proxy meshes of the objects in the plate.\nfirelight (4): How brightly the fireworks light the stand-ins.\nposition ((0, -900, 40) m): Where the camera is.\ntarget ((0, 0, 95) m): The point in the middle of the picture.\nfield_of_view (33 °): The vertical field of view.\nexposure (0 stops): Brightens or darkens the fireworks.\nglow (0.4): The share of the light that spreads into a halo.\nwidth (1280 px): The width of the picture.\nheight (720 px): The height of the picture.\naperture (0 m): The diameter of the lens opening: raise it for a shallower depth of field, or use 0 to keep everything sharp.\nfocus_distance (0 m): The distance to the plane in focus.\nshutter (0): Blurs the motion of the camera, over this share of a frame.\nview (\"film\"): The view transform (tone mapping), which maps HDR light to the range of a screen.\nwhiten (0.35): How soon a star's core burns out to white."
    def photograph(_self, _name: str | None = None, /, *, trails: Port[Geometry] = ..., direction: Port[Vector] = ..., shutter_open: Port[float] = ..., shutter_close: Port[float] = ..., exposure: Port[float] = ..., glow: Port[float] = ..., width: Port[int] = ..., height: Port[int] = ..., steady: Port[bool] = ..., first_frame: Port[float] = ..., last_frame: Port[float] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ...) -> _photograph:
        "Renders trails or points as a long exposure against a night sky, with a camera that frames them automatically.\n\ntrails: Polylines with a time `t` on each point, or points.\ndirection ((0, 1, 0)): The way that the camera looks.\nshutter_open (0 s): When the shutter opens, in seconds after the burst.\nshutter_close (60 s): When the shutter closes.\nexposure (0.7 stops): Brightens or darkens the picture.\nglow (0.4): The share of the light that spreads into a halo.\nwidth (1600 px): The width of the picture.\nheight (1200 px): The height of the picture.\nsteady (false): Keeps one camera and one exposure for an animation.\nfirst_frame (1): The first frame that the camera must keep in view when `steady` is on.\nlast_frame (48): The last frame that the camera must keep in view when `steady` is on.\naperture (0 m): The diameter of the lens opening: raise it for a shallower depth of field, or use 0 to keep everything sharp.\nfocus_distance (0 m): The distance to the plane in focus.\nview (\"film\"): The view transform (tone mapping), which maps HDR light to the range of a screen."
    def liquid_edit(_self, _name: str | None = None, /, *, particles: Port[Geometry] = ..., tank: Port[None] = ..., controls: Port[None] = ..., keyframe: Port[int] = ..., window: Port[int] = ..., carry: Port[float] = ..., hold: Port[int] = ..., flow: Port[float] = ..., guided: Port[bool] = ..., fineness: Port[float] = ..., eddies: Port[float] = ..., radius: Port[float] = ..., move_cost: Port[float] = ..., bend_cost: Port[float] = ..., falloff: Port[Literal["compact", "exponential"]] = ..., spacing: Port[float] = ..., fade: Port[Stops] = ..., bodies: Port[Geometry] = ..., thin_liquid: Port[bool] = ..., smoothing: Port[float] = ..., level: Port[float] = ..., thin_parts: Port[bool] = ...) -> _liquid_edit:
        "Reshapes a liquid at one frame. The edit fades in over the frames before, and the liquid flows on from it afterwards.\n\nparticles: From a `liquid`, a cache, or an earlier `liquid_edit`.\ntank: The particles' tank.\ncontrols: Drags, strokes, shapes and the rest.\nkeyframe (50): The frame to reshape.\nwindow (0 frames): How long the edit takes to fade in.\ncarry (1.3): Follow-through: how much of the edit's speed continues past the keyframe.\nhold (12 frames): How long the liquid keeps a shape after the keyframe, before it falls.\nflow (1): How much the liquid swirls and ripples in a shape.\nguided (false): Outputs a high-resolution simulation that follows the edit, as `particles`.\nfineness (2): The guided liquid's resolution, as a multiple of the tank's.\neddies (1): How much small eddies stir the guided liquid.\nradius (0 m): The radius of influence of controls whose `reach` is 0.\nmove_cost (0.001): Raise it to make the edit gentler, so that the liquid stops short of its controls.\nbend_cost (0.1): How much the surface resists bending along a stroke.\nfalloff (\"compact\"): How a control's influence fades with distance.\nspacing (0 m): The particle separation.\nfade ([(0, 0, \"smooth\"), (1, 1, \"smooth\")]): The strength of the edit over time, from the start of the window to the keyframe.\nbodies: The liquid's `bodies`, if any float in it.\nthin_liquid (true): Lets controls grab thin jets, sheets and drops, with a reach that suits their size.\nsmoothing (1.4): The smoothing radius of `surface`, in particle spacings.\nlevel (0.5): The iso value of `surface`, as on `liquid_surface`.\nthin_parts (true): Keeps thin sheets, threads and drops in `surface`, as on `liquid_surface`."
    def night_view(_self, _name: str | None = None, /, *, trails: Port[Geometry] = ..., position: Port[Vector] = ..., target: Port[Vector] = ..., field_of_view: Port[float] = ..., exposure: Port[float] = ..., glow: Port[float] = ..., width: Port[int] = ..., height: Port[int] = ..., camera: Port[None] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., shutter: Port[float] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ...) -> _night_view:
        "Photographs trails against a night sky, with a camera and an exposure that hold still.\n\ntrails: Polylines that give light, such as those from `live_trails` and `burn`.\nposition ((0, -12, 2) m): Where the camera is.\ntarget ((0, 0, 1) m): The point in the middle of the picture.\nfield_of_view (30 °): The vertical field of view.\nexposure (-2 stops): Brightens or darkens the trails.\nglow (0.3): The share of the light that spreads into a halo.\nwidth (1280 px): The width of the picture.\nheight (720 px): The height of the picture.\ncamera: A camera to use in place of its own, such as from `read_camera`.\naperture (0 m): The diameter of the lens opening: raise it for a shallower depth of field, or use 0 to keep everything sharp.\nfocus_distance (0 m): The distance to the plane in focus.\nshutter (0): Blurs the motion of the camera, over this share of a frame.\nview (\"film\"): The view transform (tone mapping), which maps HDR light to the range of a screen."
    def night_set(_self, _name: str | None = None, /, *, trails: Port[Geometry] = ..., geometry: Port[Geometry] = ..., material: Port[None] = ..., position: Port[Vector] = ..., target: Port[Vector] = ..., field_of_view: Port[float] = ..., exposure: Port[float] = ..., glow: Port[float] = ..., firelight: Port[float] = ..., moonlight: Port[float] = ..., samples: Port[int] = ..., width: Port[int] = ..., height: Port[int] = ..., camera: Port[None] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., shutter: Port[float] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ..., denoise_frames: Port[int] = ...) -> _night_set:
        "Photographs trails among solid things at night. The solids hide the trails behind them, and are lit by them and by the moon.\n\ntrails: Polylines that give light, such as those from `live_trails` and `burn`.\ngeometry: The solids: meshes or instances.\nmaterial: The material of `geometry`.\nposition ((0, -12, 2) m): Where the camera is.\ntarget ((0, 0, 1) m): The point in the middle of the picture.\nfield_of_view (30 °): The vertical field of view.\nexposure (-2 stops): Brightens or darkens the trails.\nglow (0.3): The share of the light that spreads into a halo.\nfirelight (1): How strongly the trails light the solids.\nmoonlight (0.15): The cold light from above.\nsamples (8): The samples per pixel.\nwidth (1280 px): The width of the picture.\nheight (720 px): The height of the picture.\ncamera: A camera to use in place of its own, such as from `read_camera`.\naperture (0 m): The diameter of the lens opening: raise it for a shallower depth of field, or use 0 to keep everything sharp.\nfocus_distance (0 m): The distance to the plane in focus.\nshutter (0): Motion blur: the share of a frame that the shutter is open.\nview (\"film\"): The view transform (tone mapping), which maps HDR light to the range of a screen.\ndenoise_frames (1): How many frames before and after the denoiser uses to prevent flicker."
    def day_set(_self, _name: str | None = None, /, *, geometry: Port[Geometry] = ..., material: Port[None] = ..., position: Port[Vector] = ..., target: Port[Vector] = ..., field_of_view: Port[float] = ..., sun_azimuth: Port[float] = ..., sun_elevation: Port[float] = ..., ground_height: Port[float] = ..., ground_color: Port[Vector] = ..., samples: Port[int] = ..., width: Port[int] = ..., height: Port[int] = ..., camera: Port[None] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., shutter: Port[float] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ..., denoise_frames: Port[int] = ...) -> _day_set:
        "Renders solid things on the ground in daylight, with a camera that you place.\n\ngeometry: The solids: meshes or instances.\nmaterial: The material of `geometry`.\nposition ((0, -12, 2) m): Where the camera is.\ntarget ((0, 0, 1) m): The point in the middle of the picture.\nfield_of_view (30 °): The vertical field of view.\nsun_azimuth (-50 °): The direction that the sun shines from: 0 is in front, at -Y, 90 is on the right, and 180 is behind.\nsun_elevation (42 °): How high the sun is.\nground_height (-0.001 m): The height of the ground.\nground_color ((0.3, 0.29, 0.27)): The colour of the ground.\nsamples (8): The samples per pixel.\nwidth (1280 px): The width of the picture.\nheight (720 px): The height of the picture.\ncamera: A camera to use in place of its own, such as from `read_camera`.\naperture (0 m): The diameter of the lens opening: raise it for a shallower depth of field, or use 0 to keep everything sharp.\nfocus_distance (0 m): The distance to the plane in focus.\nshutter (0): Motion blur: the share of a frame that the shutter is open.\nview (\"film\"): The view transform (tone mapping), which maps HDR light to the range of a screen.\ndenoise_frames (1): How many frames before and after the denoiser uses to prevent flicker."
    def teapot(_self, _name: str | None = None, /) -> _teapot:
        "A teapot, turned and swept from splines. It fits in a sphere of radius 1 m, and pours toward +X."
    def tabletop(_self, _name: str | None = None, /, *, scene: Port[None] = ..., position: Port[Vector] = ..., target: Port[Vector] = ..., field_of_view: Port[float] = ..., table_height: Port[float] = ..., table_color: Port[Vector] = ..., key_light: Port[float] = ..., back_light: Port[float] = ..., samples: Port[int] = ..., width: Port[int] = ..., height: Port[int] = ..., aperture: Port[float] = ..., focus_distance: Port[float] = ..., shutter: Port[float] = ..., view: Port[Literal["film", "aces_2", "standard"]] = ..., denoise_frames: Port[int] = ..., caustics: Port[float] = ..., mattes: Port[bool] = ...) -> _tabletop:
        "Renders a scene on a table between two soft boxes. The lights scale with the camera's distance, so it suits a scene of any size.\n\nscene: The objects.\nposition ((0, -0.5, 0.25) m): Where the camera is.\ntarget ((0, 0, 0.05) m): The point in the middle of the picture.\nfield_of_view (20 °): The vertical field of view.\ntable_height (-1e-5 m): The height of the table.\ntable_color ((0.5, 0.48, 0.45)): The colour of the table.\nkey_light (1): The light from the front and the left.\nback_light (0.6): The light from behind and the right.\nsamples (16): The samples per pixel.\nwidth (1000 px): The width of the picture.\nheight (750 px): The height of the picture.\naperture (0 m): The diameter of the lens opening: raise it for a shallower depth of field, or use 0 to keep everything sharp.\nfocus_distance (0 m): The distance to the plane in focus.\nshutter (0): Motion blur: the share of a frame that the shutter is open.\nview (\"film\"): The view transform (tone mapping), which maps HDR light to the range of a screen.\ndenoise_frames (1): How many frames before and after the denoiser uses to prevent flicker.\ncaustics (1): How much light glass refracts into caustics, the bright patches in its shadow.\nmattes (false): Adds a matte of each object and material to `passes`."
    def foam(_self, _name: str | None = None, /, *, scene: Port[None] = ..., points: Port[Geometry] = ..., size: Port[float] = ..., color: Port[Vector] = ..., bubbles: Port[bool] = ...) -> _foam:
        "Adds the points of a `whitewater` to a scene, as small white balls.\n\nscene: The objects and lights so far, if there are any.\npoints: From a `whitewater`.\nsize (1): Multiplies the radius of each ball.\ncolor ((0.9, 0.93, 0.95)): The colour of the foam.\nbubbles (true): Shows the bubbles under the surface too."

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

class _attract_force(Node):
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

class _curve_force(Node):
    force: Output[tuple[float, float, float]]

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
    separation: Output[tuple[float, float, float]]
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

class _shape_targets(Node):
    points: Output[Geometry]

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

class _turbulence_force(Node):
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

class _vortex_force(Node):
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
