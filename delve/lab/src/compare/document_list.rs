//! The maps that Space steps through: the user's, the built-in scenes, then a level from each generator.

use std::collections::VecDeque;

use anyhow::Result;
use delve_framework::lab::Scene;
use delve_framework::plugin::Spec;

use super::document::Document;

/// Maps keep their edits and their viewer while another is shown.
pub struct DocumentList {
    documents: Vec<Document>,
    current: usize,
    /// The generators whose turn has not come yet. Each is run only then.
    pending: VecDeque<Spec>,
}

impl DocumentList {
    pub fn new(generators: Vec<Spec>) -> Self {
        let documents = Scene::all().into_iter().map(Document::of_scene).collect();
        Self { documents, current: 0, pending: generators.into() }
    }

    pub fn all(&self) -> &[Document] {
        &self.documents
    }

    pub fn current(&self) -> &Document {
        &self.documents[self.current]
    }

    pub fn current_mut(&mut self) -> &mut Document {
        &mut self.documents[self.current]
    }

    pub fn select(&mut self, index: usize) {
        self.current = index;
    }

    /// Puts a map before all the others, and selects it.
    pub fn open_first(&mut self, document: Document) {
        self.documents.insert(0, document);
        self.current = 0;
    }

    /// Goes on to the next map, passing over generators that fail.
    pub fn select_next(&mut self, generate: impl Fn(&Spec) -> Result<Document>) {
        self.current += 1;
        while self.current == self.documents.len()
            && let Some(generator) = self.pending.pop_front()
        {
            if let Ok(level) = generate(&generator) {
                self.documents.push(level);
            }
        }
        self.current %= self.documents.len();
    }

    pub fn select_previous(&mut self) {
        self.current = self.current.checked_sub(1).unwrap_or(self.documents.len() - 1);
    }

    /// Takes in a map that has left its pane, if it has edits that would be lost.
    pub fn keep_if_unsaved(&mut self, document: Document) {
        if document.unsaved {
            self.documents.push(document);
        }
    }
}
