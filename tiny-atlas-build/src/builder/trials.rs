//! What `init` asks of a builder: the stages by themselves, with settings that are in no file yet.

use std::path::Path;

use super::plan::Plan;
use super::{Builder, Packed, Progress};
use crate::import::{Source, Survey, survey};
use crate::model::Art;
use crate::settings::Settings;
use crate::support::error::Result;

impl Builder {
    /// Lays `settings` over those that its methods have given.
    pub(crate) fn with_settings(mut self, settings: Settings) -> Self {
        self.recipe.settings.add_layer(settings, None);
        self
    }

    /// All its settings as one, and the files of its inputs.
    pub(crate) fn settings_and_sources(&self) -> Result<(Settings, Vec<Source>)> {
        let plan = Plan::new(&self.recipe, Path::new(""))?;
        Ok((plan.settings, plan.sources))
    }

    pub(crate) fn survey(&self) -> Result<Survey> {
        let plan = Plan::new(&self.recipe, Path::new(""))?;
        let report = |done, total| self.report(Progress { stage: "reading", done, total });
        survey(&plan.sources, &plan.maps, &plan.context(self.pictures.as_deref()), &report)
    }

    /// [Packs](Self::pack), if `check` passes the art.
    pub(crate) fn pack_if(
        &self,
        output: &Path,
        check: impl FnOnce(&Art) -> Result<()>,
    ) -> Result<Packed> {
        let plan = Plan::new(&self.recipe, output)?;
        plan.run_stages(
            &plan.context(self.pictures.as_deref()),
            &|progress| self.report(progress),
            |art| check(art),
        )
    }
}
