#pragma once

#include "ui/chat/ChatModel.h"
#include "ui/chat/HeightIndex.h"
#include "ui/chat/RowLayout.h"
#include "ui/highlight/Highlighter.h"

#include <QCache>

namespace systole {

/// Lays out chat rows on demand and caches the most recently used layouts. Every row has a height, but until
/// a row is laid out, its height is an estimate or was measured at another width.
class LayoutCache : public QObject
{
    Q_OBJECT

public:
    static constexpr int capacity = 400;

    LayoutCache(const ChatModel &model, Highlighter &highlighter);

    void setWidth(int width);
    void forgetLayouts() { m_layouts.clear(); }

    /// Returns the row's layout and corrects the row's height. The reference is valid until the next call.
    const RowLayout &layout(int row);

    const HeightIndex &heights() const { return m_heights; }
    int cachedLayouts() const { return m_layouts.size(); }

signals:
    /// Emitted when rows or their colours change. setWidth() and forgetLayouts() do not emit it.
    void changed();

private:
    struct CodeColours {
        std::shared_ptr<const MarkdownBlock> requestedFor;
        /// The colours of an earlier, shorter text are kept until the new colours arrive.
        highlighting::Colours colours;
    };

    void invalidate(int first, int end);
    int endOfCode(int head) const;
    highlighting::Colours coloursFor(int row);

    const ChatModel &m_model;
    Highlighter &m_highlighter;
    int m_width = 0;
    HeightIndex m_heights;
    QCache<int, RowLayout> m_layouts{capacity};
    QCache<int, CodeColours> m_colours{capacity}; ///< Keyed by the code block's first row.
};

} // namespace systole
