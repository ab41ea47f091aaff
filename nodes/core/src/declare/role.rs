//! What a node or a port is for, so that nothing outside its family has to know it by name.

/// What a node is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NodeRole {
    /// It stands round a picture's subject, and is left out where the subject needs its own alpha.
    Scenery,
    /// The control that a tool of the viewport adds.
    Drag,
    Pin,
    Patch,
    Stroke,
    Erase,
}

/// What a port is for. A graph's input or output takes the role of the port that it is wired to inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PortRole {
    /// The paths of stars, which are shown as light.
    Trails,
    /// Particles that a liquid edit can start from.
    Liquid,
    /// The bodies that float in a liquid, which go through an edit with it.
    Bodies,
    /// A number that the inspector shows, such as the size of a tank's cells.
    Figure,
    /// The frame that an edit reshapes.
    Keyframe,
    /// The frames over which an edit fades in.
    Window,
    /// Geometry with an edit faded in, which the tools work on.
    Edited,
    /// An edited liquid that flows on after its keyframe.
    Resumed,
    /// A finer simulation that follows an edited one.
    Guided,
    /// Particles that have a `class`.
    Classified,
    /// The points that an edit's controls ask for.
    Targets,
    /// The file that a cache plays in place of its input.
    FrozenFile,
    /// Where a tool took hold of the surface.
    Held,
    /// The place that follows the pointer.
    Moved,
    /// A stroke's points on the screen.
    StrokePoints,
    /// Where a stroke was drawn from.
    StrokeEye,
    /// The way that the view faced.
    StrokeDirection,
    /// Whether a stroke stands upright.
    StrokeUpright,
    /// The names of the parts that the node keeps, which a click in the viewport picks.
    KeptParts,
    /// Turns about X, then Y, then Z, in degrees.
    Turn,
    /// A length or a factor, or one for each axis, which grows with the thing.
    Size,
    /// The level side of a thing that faces its aim.
    Width,
    /// Its other side.
    Height,
    /// A number that falls as the thing grows, as a focal length does with the view.
    InverseSize,
    /// The place that turning and scaling leave still, before the thing is moved.
    Pivot,
    /// The place that the thing faces.
    Aim,
    /// A turn about the line to the aim, in degrees.
    Roll,
    /// The degrees about Z from -Y.
    Azimuth,
    /// The degrees above the horizon.
    Elevation,
    /// How many rays a pixel gets.
    Samples,
    /// The frame that a simulation steps on from.
    StartFrame,
    /// The diameter of a lens.
    Aperture,
    /// The depth at which a lens is sharp, which a click in the viewport picks.
    Focus,
    /// Whether a stroke is an outline to fill.
    StrokeClosed,
    /// Where an edit's strokes lie in the scene.
    StrokeLines,
    /// The places that a brush has touched.
    Dabs,
    /// The radius of that brush.
    BrushRadius,
    /// The last frame that an edit leaves as it was.
    EditStart,
    /// The last frame that an edit has a hold on.
    EditEnd,
    /// A setting of a liquid's surface, which an edit copies so that its tools show the same.
    SurfaceSetting,
    /// Lines of cues, which the timeline shows.
    CueSheet,
    /// The times of beats: as they were tapped on an input, and as points on an output.
    Beats,
    /// Linear light with layers, which is what an EXR file should get.
    Layers,
    /// A picture from a file, which the viewport shows behind the trails.
    Plate,
}

/// What a node reads from the repeat, simulation or for-each group round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ZoneUse {
    /// From the nearest of any kind.
    Iteration,
    /// From the nearest simulation.
    Step,
}
