//! One particle's way through one step: it flies, bounces and slides.

use glam::{DVec3, Quat, Vec3};
use senrin_space::flight::Span;

use crate::collider::{Collider, Contact, Path};
use crate::solid;

/// After this many in a step, a particle is wedged, and stays with the face that it is on.
const MOST_CONTACTS: usize = 8;
/// In m/s. A slower touch is no impact.
const GENTLEST_IMPACT: f64 = 1e-3;

/// What acts on a particle.
pub struct Surroundings<'a> {
    pub colliders: &'a [Collider],
    /// The length of the step.
    pub seconds: f64,
    /// Gravity, and the wind's pull.
    pub steady: DVec3,
    /// The forces that depend on where it is. They act as one kick, which keeps an orbit from spiralling out.
    pub push: DVec3,
    pub drag: f64,
    pub bounce: f64,
    pub friction: f64,
    pub radius: f64,
    /// The outermost points of an instance, from its middle.
    pub outline: &'a [Vec3],
    pub dies_on_impact: bool,
}

#[derive(Clone, Copy)]
pub struct Impact {
    pub position: Vec3,
    pub normal: Vec3,
    /// After it has bounced.
    pub velocity: Vec3,
    /// Towards the face.
    pub speed: f32,
    /// Since the flight began.
    pub seconds: f32,
}

pub struct Flight {
    pub position: DVec3,
    pub velocity: DVec3,
    /// The first.
    pub impact: Option<Impact>,
    pub impacts: i32,
    /// The normal of the last face that it touched.
    pub touched: Option<DVec3>,
}

impl Surroundings<'_> {
    #[inline]
    fn first_contact(&self, path: &Path) -> Option<Contact> {
        let mut first = None;
        self.colliders.iter().for_each(|collider| collider.meet(path, &mut first));
        first
    }

    /// Flies for `duration` seconds, between two `moments` that are shares of the step. `whole` is that flight's span.
    #[inline]
    pub fn fly(&self, start: DVec3, velocity: DVec3, duration: f64, whole: Span, moments: [f64; 2]) -> Flight {
        let mut flight = Flight {
            position: start,
            velocity: velocity + self.push * duration,
            impact: None,
            impacts: 0,
            touched: None,
        };
        let (mut left, mut span, mut moments, mut acceleration, mut lift) =
            (duration, whole, moments, self.steady, DVec3::ZERO);
        let (mut support, mut last) = (None, None);
        for _ in 0..MOST_CONTACTS {
            // The place that is tested is the one that is stored.
            let to = rounded(flight.position + flight.velocity * span.reach + acceleration * span.fall + lift);
            let path = Path { from: flight.position, to, moments, radius: self.radius, outline: self.outline };
            let Some(contact) = self.first_contact(&path) else {
                return Flight {
                    position: to,
                    velocity: flight.velocity * span.decay + acceleration * span.reach,
                    ..flight
                };
            };
            let surface = contact.travel / self.seconds;
            let arriving = self.arriving(flight.velocity, acceleration, &contact, left).map(|world| world - surface);
            flight.position = path.from.lerp(to, contact.share);
            (left, moments[0]) = (left * (1.0 - contact.share), moments[0] + (moments[1] - moments[0]) * contact.share);
            let leaving;
            (leaving, acceleration) = self.rebound(arriving, contact.normal, surface, left, &mut support);
            (flight.velocity, flight.touched) = (leaving + surface, Some(contact.normal));
            let speed = -arriving[1].dot(contact.normal);
            // One that lies on a face gains this much in each step.
            if speed > (1.5 * self.pressure(contact.normal) * self.seconds).max(GENTLEST_IMPACT) {
                let position = (flight.position + contact.normal * contact.skin).as_vec3();
                let (normal, velocity, seconds) =
                    (contact.normal.as_vec3(), flight.velocity.as_vec3(), (duration - left) as f32);
                flight.impact.get_or_insert(Impact { position, normal, velocity, speed: speed as f32, seconds });
                flight.impacts += 1;
                if self.dies_on_impact {
                    return Flight { position: position.as_dvec3(), ..flight };
                }
            }
            lift = (lift + contact.normal * contact.skin).clamp_length_max(2.0 * contact.skin)
                + contact.normal * contact.overlap;
            (span, last) = (Span::new(self.drag, left), Some(contact));
        }
        let last = last.expect("it has had contacts");
        let position = self.wedged(
            start,
            Path { from: flight.position, to: flight.position + lift, moments, radius: 0.0, outline: &[] },
            last,
        );
        Flight { position, velocity: last.travel / self.seconds, ..flight }
    }

    /// How a solid that ends its flight on a face topples. Its middle sinks as it does.
    pub fn topple(&self, flight: &mut Flight, duration: f64) -> Quat {
        let Some(normal) = flight.touched.filter(|_| !self.outline.is_empty()) else { return Quat::IDENTITY };
        let up = normal.as_vec3();
        let turn = solid::toppling(self.outline, up, self.pressure(normal) as f32, duration as f32);
        let sunk = solid::depth(self.outline, up) - solid::depth(self.outline, turn.inverse() * up);
        let to = rounded(flight.position - normal * f64::from(sunk));
        let path = Path { from: flight.position, to, moments: [1.0; 2], radius: 0.0, outline: &[] };
        if self.first_contact(&path).is_none() {
            flight.position = to;
        }
        turn
    }

    /// How hard it is pressed on to a face.
    fn pressure(&self, normal: DVec3) -> f64 {
        (-(self.steady + self.push).dot(normal)).max(0.0)
    }

    /// Its velocity at a contact: when the straight path that was tested arrives, and with the speed towards the face that
    /// the curved one would have. By the second, a bounce has the same height at any frame rate.
    fn arriving(&self, velocity: DVec3, acceleration: DVec3, contact: &Contact, left: f64) -> [DVec3; 2] {
        let after = |seconds: f64| {
            let span = Span::new(self.drag, seconds);
            velocity * span.decay + acceleration * span.reach
        };
        let (normal, on_chord) = (contact.normal, after(contact.share * left));
        let (closing, pull) = (-(velocity - contact.travel / self.seconds).dot(normal), -acceleration.dot(normal));
        let seconds = ((closing * closing + 2.0 * pull * contact.gap).sqrt() - closing) / pull;
        if pull > 1e-6 && seconds <= left {
            [on_chord, on_chord + normal * (after(seconds) - on_chord).dot(normal)]
        } else {
            [on_chord; 2]
        }
    }

    /// Its velocity against the face after a contact, and its acceleration for the `left` seconds that remain.
    /// `support` is the last face that it slid on.
    fn rebound(
        &self,
        [on_chord, arriving]: [DVec3; 2],
        normal: DVec3,
        surface: DVec3,
        left: f64,
        support: &mut Option<DVec3>,
    ) -> (DVec3, DVec3) {
        let (speed, along) = ((-arriving.dot(normal)).max(0.0), arriving.reject_from_normalized(normal));
        let slowed =
            |velocity: DVec3, by: f64| velocity * (1.0 - by / velocity.length().max(f64::MIN_POSITIVE)).max(0.0);
        // A hop that would be over within a step is not made.
        if 2.0 * self.bounce * speed > self.pressure(normal) * self.seconds {
            *support = None;
            return (
                slowed(along, self.friction * (1.0 + self.bounce) * speed) + normal * (self.bounce * speed),
                self.steady,
            );
        }
        let pull = self.steady - surface * self.drag;
        let weight = (-pull.dot(normal)).max(0.0);
        // The seconds that are left count from the straight path. With the other speed, it would be braked twice for some.
        let landing = (-on_chord.dot(normal)).max(0.0);
        let (mut velocity, mut acceleration) = (slowed(along, self.friction * landing), pull + normal * weight);
        // In a gutter, it runs along the line where the two faces meet.
        if let Some(other) = support.replace(normal).filter(|other| (velocity + acceleration * left).dot(*other) < 0.0)
            && let Some(gutter) = normal.cross(other).try_normalize()
        {
            (velocity, acceleration) =
                (velocity.project_onto_normalized(gutter), acceleration.project_onto_normalized(gutter));
        }
        let last = slowed(velocity + acceleration * left, self.friction * weight * left);
        (velocity, (last - velocity) / left.max(f64::MIN_POSITIVE) + surface * self.drag)
    }

    /// Where a particle that can go no farther ends the step. Only faces that close on it from both sides can push it through.
    fn wedged(&self, start: DVec3, mut path: Path, mut last: Contact) -> DVec3 {
        if self.colliders.iter().all(|collider| matches!(collider, Collider::Still(_))) {
            path.to = rounded(path.to);
            return if self.first_contact(&path).is_none() { path.to } else { start };
        }
        let mut aim = last.carried;
        for _ in 0..2 * MOST_CONTACTS {
            path.to = rounded(aim);
            let Some(contact) = self.first_contact(&path) else { break };
            last = contact;
            aim += last.normal * ((last.carried - aim).dot(last.normal).max(0.0) + last.skin);
        }
        path.to
    }
}

#[inline]
fn rounded(place: DVec3) -> DVec3 {
    place.as_vec3().as_dvec3()
}
