//! A card or a token as a fighter: what it can take, what it can give, and how far.

use super::features::Features;
use super::roles::{Roles, largest_number};
use super::shapes::Sorts;
use crate::play::Reader;
use crate::state::{Bearer, StatId, Value};
use crate::text::Result;

/// Attacks from further off than this do what one from this far does.
const DISTANCES: usize = 8;

#[derive(Clone, Copy, Default)]
pub struct Fighter {
    pub life: f32,
    /// What an attack does from a distance of 1, 2, 3 and so on.
    harm: [f32; DISTANCES],
    pub most_harm: f32,
    /// 0 if it cannot attack.
    pub range: u8,
    /// 0 if it cannot move.
    pub speed: u8,
    /// How much less likely each further step is. It is 0 unless its speed is only an average, as with dice.
    doubt_per_step: f32,
    /// The furthest off that it could attack anything after one move.
    pub reach: u8,
    /// How much it counts for, where a usual piece is 1.
    pub size: f32,
}

#[derive(Clone, Default)]
pub struct Profile {
    pub fighter: Fighter,
    /// The stat that its life is.
    pub life_stat: Option<StatId>,
    /// One for each of [`Features::stats`].
    pub figures: Vec<f32>,
    /// The places in formations that it can fill.
    pub sorts: Sorts,
}

impl Fighter {
    #[inline]
    pub fn harm_from(&self, steps: u8) -> f32 {
        if steps > self.range { 0.0 } else { self.harm[usize::from(steps).clamp(1, DISTANCES) - 1] }
    }

    /// The chance that one move brings it within range of something so many steps off.
    #[inline]
    pub fn chance_to_reach(&self, steps: u8) -> f32 {
        self.chance_to_go(steps.saturating_sub(self.range))
    }

    /// The chance that one move takes it so many steps.
    #[inline]
    pub fn chance_to_go(&self, needed: u8) -> f32 {
        if self.doubt_per_step > 0.0 {
            (1.0 - f32::from(needed.saturating_sub(1)) * self.doubt_per_step).max(0.0)
        } else if needed <= self.speed {
            1.0
        } else {
            0.0
        }
    }
}

/// A stat, or nothing if its formula fails, as one may on a card that is not in play.
pub fn stat_or_nothing(reader: &mut Reader<'_>, subject: Bearer, stat: StatId) -> Result<Value> {
    let value = reader.stat(subject, stat).unwrap_or_default();
    reader.meter.unless_stopped()?;
    Ok(value)
}

impl Profile {
    pub fn read(
        reader: &mut Reader<'_>,
        subject: Bearer,
        kind: usize,
        roles: &Roles,
        features: &Features,
    ) -> Result<Profile> {
        let mut profile = Profile::default();
        for &(stat, _) in &features.stats {
            profile.figures.push(largest_number(&stat_or_nothing(reader, subject, stat)?));
        }
        let fighter = &mut profile.fighter;
        fighter.life = roles.usual_life;
        for &stat in &roles.life {
            if let Value::Number(life) = stat_or_nothing(reader, subject, stat)? {
                fighter.life = life as f32;
                profile.life_stat = Some(stat);
                break;
            }
        }
        let mut read = |stat: Option<StatId>| stat.map(|it| stat_or_nothing(reader, subject, it)).transpose();
        fighter.range = match read(roles.range)? {
            Some(Value::Number(range)) => range.clamp(0, 100) as u8,
            _ => roles.usual_range.round() as u8,
        };
        match read(roles.harm)? {
            None => fighter.harm = [roles.usual_harm; DISTANCES],
            Some(Value::List(by_distance)) => {
                fighter.range = by_distance.len().min(100) as u8;
                for (harm, value) in fighter.harm.iter_mut().zip(&by_distance) {
                    *harm = largest_number(value);
                }
            }
            Some(value) => fighter.harm = [largest_number(&value); DISTANCES],
        }
        fighter.most_harm = fighter.harm.iter().copied().fold(0.0, f32::max);
        if fighter.most_harm == 0.0 {
            fighter.range = 0;
        }
        match read(roles.speed)? {
            _ if roles.fixed_kinds.contains(&kind) => {}
            Some(Value::Number(speed @ 1..)) => fighter.speed = speed.min(100) as u8,
            _ => {
                fighter.speed = roles.usual_speed.round().max(1.0) as u8;
                fighter.doubt_per_step = 0.5 / f32::from(fighter.speed);
            }
        }
        if fighter.range > 0 {
            let moves = fighter.speed.saturating_mul(if fighter.doubt_per_step > 0.0 { 2 } else { 1 });
            fighter.reach = fighter.range.saturating_add(moves);
        }
        let life = (fighter.life / roles.usual_life).max(0.0);
        let harm = fighter.most_harm / roles.usual_harm;
        fighter.size = (life.sqrt() * (0.5 + 0.5 * harm).sqrt()).max(0.25);
        Ok(profile)
    }
}
