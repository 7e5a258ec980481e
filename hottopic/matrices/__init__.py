"""Operations on sparse matrices and grouped arrays that several stages use."""
