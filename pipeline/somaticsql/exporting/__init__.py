"""Writing tables, MAFs and VCFs."""
