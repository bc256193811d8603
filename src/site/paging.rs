//! Cutting what is long into pages.

use std::num::NonZeroUsize;

use maud::{Markup, html};
use serde::Deserialize;

use super::desk::NoPage;

/// Which page of a list is wanted.
#[derive(Clone, Copy, Deserialize)]
pub struct PageNumber {
    page: Option<NonZeroUsize>,
}

impl PageNumber {
    /// Its share of a list, and the links to its neighbours. `link_to` is given a page's number.
    pub(super) fn of<T>(
        self,
        all: &[T],
        to_a_page: usize,
        link_to: impl Fn(usize) -> String,
    ) -> Result<(&[T], Markup), NoPage> {
        let number = self.page.map_or(1, NonZeroUsize::get);
        let pages = all.len().div_ceil(to_a_page).max(1);
        if number > pages {
            return Err(NoPage::Missing);
        }
        let before = (number > 1).then(|| (link_to(number - 1), "Previous"));
        let after = (number < pages).then(|| (link_to(number + 1), "Next"));
        let share = all.chunks(to_a_page).nth(number - 1).unwrap_or_default();
        Ok((share, pager(before, after)))
    }
}

/// Links to the pages before and after this one, each with its words.
pub(super) fn pager(before: Option<(String, &str)>, after: Option<(String, &str)>) -> Markup {
    html! {
        @if before.is_some() || after.is_some() {
            nav.pager aria-label="More pages" {
                @if let Some((link, words)) = before { a rel="prev" href=(link) { "← " (words) } }
                @if let Some((link, words)) = after { a rel="next" href=(link) { (words) " →" } }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_has_its_share_and_links_only_to_pages_that_exist() {
        let page = |number| {
            let page = NonZeroUsize::new(number);
            let cut = PageNumber { page }.of(&[1, 2, 3, 4, 5], 2, |to| format!("p{to}"));
            let (share, pager) = cut.ok()?;
            let links = ["p0", "p1", "p2", "p3", "p4"].into_iter();
            let links: Vec<&str> = links.filter(|link| pager.0.contains(link)).collect();
            Some((share.to_vec(), links))
        };
        assert_eq!(page(1), Some((vec![1, 2], vec!["p2"])));
        assert_eq!(page(2), Some((vec![3, 4], vec!["p1", "p3"])));
        assert_eq!(page(3), Some((vec![5], vec!["p2"])));
        assert_eq!(page(usize::MAX), None);
    }
}
